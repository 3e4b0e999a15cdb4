import { Problem } from '../problem.ts';
import {
  type EventName,
  envelope,
  events,
  type Input,
  type MethodName,
  methods,
  type Output,
  type Payload,
  type Transport,
} from './contract.ts';

export type Arguments<Name extends MethodName> = undefined extends Input<Name> ? [] : [input: Input<Name>];

/** Creates the renderer's side of the contract. */
export function createClient(transport: Transport) {
  return {
    async call<Name extends MethodName>(name: Name, ...[input]: Arguments<Name>): Promise<Output<Name>> {
      const response = envelope.parse(await transport.call(name, input));
      if (!response.ok) throw new Problem(response.message);
      return methods[name].output.parse(response.value) as Output<Name>;
    },

    on<Name extends EventName>(name: Name, listener: (payload: Payload<Name>) => void): void {
      transport.listen((event, payload) => {
        if (event === name) listener(events[name].parse(payload) as Payload<Name>);
      });
    },
  };
}
