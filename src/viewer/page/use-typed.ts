import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

const PAUSE = 120;

/** The text of a field that lives in the address. `commit` gets it whenever typing pauses. */
export function useTyped(committed: string, commit: (text: string) => void): [string, (text: string) => void] {
  const [text, setText] = useState(committed);
  const timer = useRef<number | undefined>(undefined);
  useLayoutEffect(() => {
    if (timer.current === undefined) setText(committed);
  }, [committed]);
  useEffect(() => () => clearTimeout(timer.current), []);
  const type = (typed: string): void => {
    setText(typed);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => {
      timer.current = undefined;
      commit(typed);
    }, PAUSE);
  };
  return [text, type];
}
