// Which name stands for which object, at any step.
import type { Alias, TracedObject, Value } from "../engine/trace";
import type { Call } from "./calls";
import type { Replay } from "./replay";
import { countWhile } from "./sorted";

/** A variable in scope. */
export interface Binding {
  name: string;
  object: TracedObject;
  global: boolean;
}

/** What a call was given. An array or a map that it shares with its caller has no value here. */
export interface Argument {
  name: string;
  type: string;
  value?: Value | undefined;
}

/** One declared variable at one depth, and all that it ever stands for, in order. */
interface Slot extends Pick<TracedObject, "name" | "function" | "scope" | "parameter"> {
  objects: TracedObject[];
  aliases: Alias[];
}

export class Scopes {
  /** By depth. Those at 0 can be seen from everywhere. */
  private readonly slots: Map<string, Slot>[] = [];

  constructor(private readonly replay: Replay) {
    const slotOf = ({ name, function: home, depth, scope, parameter }: TracedObject | Alias): Slot => {
      const level = scope ? depth : 0;
      const key = scope ? `${name} ${home} ${scope.cell} ${scope.first} ${scope.last}` : name;
      const slots = this.slots[level] ?? new Map<string, Slot>();
      const slot = slots.get(key) ?? { name, function: home, scope, parameter, objects: [], aliases: [] };
      this.slots[level] = slots.set(key, slot);
      return slot;
    };
    for (const object of replay.trace.objects) slotOf(object).objects.push(object);
    for (const alias of replay.trace.aliases ?? []) slotOf(alias).aliases.push(alias);
  }

  /** The variables that the line just run can use, given the calls under way. Inner ones hide outer ones. */
  visible(position: number, stack: readonly Call[]): Binding[] {
    const { steps } = this.replay.trace;
    const [line, cell] = [steps.line(position - 1), steps.cell(position - 1)];
    const named = new Map<string, Binding>();
    const add = (slot: Slot, start: number): void => {
      const object = this.objectOf(slot, position);
      // Calls at one depth share their scalars, so one not yet written holds an earlier call's value.
      const isLeftOver = object?.kind === "scalar" && this.replay.writtenAt(object.id, position) <= start;
      if (object && !isLeftOver) named.set(slot.name, { name: slot.name, object, global: !slot.scope });
    };
    for (const slot of this.slots[0]?.values() ?? []) add(slot, 0);
    for (const call of enclosing(stack)) {
      const inScope = this.slotsOf(call).filter(
        ({ scope }) =>
          scope &&
          (scope.cell || undefined) === (cell || undefined) &&
          scope.first <= line &&
          line <= scope.last,
      );
      for (const slot of inScope.sort((a, b) => (a.scope?.first ?? 0) - (b.scope?.first ?? 0)))
        add(slot, call.start);
    }
    return [...named.values()];
  }

  /** A call's arguments as it got them, whatever it has done to them since. */
  argumentsOf(call: Call): Argument[] {
    const parameters = this.slotsOf(call).filter(({ parameter }) => parameter);
    return parameters
      .sort((a, b) => (a.parameter ?? 0) - (b.parameter ?? 0))
      .map((slot) => {
        const object = this.objectOf(slot, call.start + 1);
        const isOwn = object && slot.objects.includes(object);
        const [write] = isOwn ? this.replay.writes(object.id, call.start, call.start + 1) : [];
        return {
          name: slot.name,
          type: object?.type ?? "",
          value: write?.index.length === 0 ? write.value : undefined,
        };
      });
  }

  private slotsOf({ name, depth }: Call): Slot[] {
    return [...(this.slots[depth]?.values() ?? [])].filter((slot) => slot.function === name);
  }

  /** Of a slot's objects and aliases, the one that began last. */
  private objectOf({ objects, aliases }: Slot, position: number): TracedObject | undefined {
    const { replay } = this;
    const made = objects[countWhile(objects, ({ id }) => replay.writtenAt(id, position) > 0) - 1];
    const alias = aliases[countWhile(aliases, ({ step }) => step < position) - 1];
    if (!alias || (made && replay.writtenAt(made.id, alias.step + 1) === 0)) return made;
    return replay.trace.objects[alias.object - 1];
  }
}

/** The running call and, if it is a func literal's, the latest call of each function round it. Outermost first. */
function enclosing(stack: readonly Call[]): Call[] {
  const calls = stack.slice(-1);
  for (let at = stack.length - 2; at >= 0; at--) {
    const call = stack[at] as Call;
    if (calls[0]?.name.startsWith(`${call.name}.`)) calls.unshift(call);
  }
  return calls;
}
