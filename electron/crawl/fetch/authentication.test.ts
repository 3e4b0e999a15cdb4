import { expect, test } from 'vitest';
import { Fields } from '../../warc/http-head.ts';
import { digestAuthorization, digestChallengeOf } from './authentication.ts';

const challengeOf = (...values) =>
  digestChallengeOf({ line: 'HTTP/1.1 401 ', fields: new Fields(values.map((value) => ['WWW-Authenticate', value])) });
const request = { method: 'GET', url: 'http://www.example.org/dir/index.html' };

test('the example of RFC 7616 is answered, with the strongest hash on offer', () => {
  const offer = (algorithm) =>
    `Digest realm="http-auth@example.org", qop="auth, auth-int", algorithm=${algorithm}, ` +
    'nonce="7ypf/xlj9XXwfDPEoM4URrv/xwf94BcCAzFZH4GiTo0v", opaque="FQhe/qaU925kfnzjCev0ciny7QMkPqMAFRtzCUYo5tdS"';
  const account = { user: 'Mufasa', password: 'Circle of Life' };
  const answer = (challenge) =>
    digestAuthorization(challenge, account, request, 'f2/wE4q74E6zIJEtWaHKaf5wv/H5QzzpXusqGemxURZJ');
  expect(answer(challengeOf(`Basic realm="a, Digest", ${offer('MD5')}`))).toContain(
    '"8ca523f5e9506fed4657c9700eebdbec"',
  );
  const strongest = challengeOf(offer('MD5'), offer('SHA-256'), offer('SHA-9000'));
  expect(answer(strongest)).toContain('"753927fa0e85d155564e2e272a28d1802ca10daf4496794697cf8db5856cb6c1"');
  expect(answer(strongest)).toMatch(/opaque="FQhe[^"]+", qop=auth, nc=00000002/);
});

test('a challenge without qop gets no count, and one that cannot be answered is passed over', () => {
  const answer = digestAuthorization(
    challengeOf('digest realm="a \\"b\\"", nonce=n'),
    { user: 'u', password: 'p' },
    request,
  );
  expect(answer).toMatch(
    /^Digest username="u", realm="a \\"b\\"", nonce="n", uri="\/dir\/index.html", response="\w{32}"$/,
  );
  expect(challengeOf('Basic realm="Digest nonce=n"', 'Digest realm="r"')).toBeUndefined();
});
