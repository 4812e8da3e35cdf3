import { useLayoutEffect, useState } from "preact/hooks";

export interface SharedValue<Value> {
  get(): Value;
  set(value: Value): void;
  /** A hook: the component is drawn again with each new value. */
  use(): Value;
}

export function sharedValue<Value>(first: Value): SharedValue<Value> {
  let current = first;
  const listeners = new Set<(value: Value) => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener(value);
    },
    use: function useSharedValue() {
      const [, listener] = useState(current);
      useLayoutEffect(() => {
        listeners.add(listener);
        return () => void listeners.delete(listener);
      }, []);
      return current;
    },
  };
}
