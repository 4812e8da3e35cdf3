// A list of any length. Pages are asked for as its end comes near, and one far from the window keeps only its height.
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answers } from "../../routes.ts";
import { href, type Params } from "../route.ts";
import { useAnswer } from "../use-answer.ts";
import { Waiting } from "./messages.tsx";

type PagedName = { [Name in keyof Answers]: Answers[Name] extends { hasMore: boolean } ? Name : never }[keyof Answers];

interface PagedProps<Name extends PagedName> {
  readonly name: Name;
  readonly params?: Params;
  /** Draws one page. */
  readonly children: (answer: Answers[Name], isFirst: boolean) => ComponentChildren;
}

/** The heights of each list's later pages, so that going back finds the list as long as it was. */
const heightsByList = new Map<string, number[]>();

export function Paged<Name extends PagedName>(props: PagedProps<Name>): JSX.Element {
  const reply = useAnswer(props.name, props.params);
  const list = href(props.name, props.params);
  if (!reply.answer) return <Waiting {...reply} />;
  return (
    <>
      {props.children(reply.answer, true)}
      {reply.answer.hasMore && <LaterPages key={list} list={list} {...props} />}
    </>
  );
}

function LaterPages<Name extends PagedName>({ list, ...props }: PagedProps<Name> & { list: string }): JSX.Element {
  const heights = heightsByList.get(list) ?? [];
  heightsByList.set(list, heights);
  const [count, setCount] = useState(Math.max(1, heights.length));
  return (
    <>
      {Array.from({ length: count }, (_, at) => (
        <Slot key={at} heights={heights} at={at}>
          <Page
            {...props}
            page={at + 1}
            height={heights[at]}
            onRead={(hasMore) => setCount((before) => (hasMore ? Math.max(before, at + 2) : at + 1))}
          />
        </Slot>
      ))}
    </>
  );
}

function Slot({ heights, at, children }: { heights: number[]; at: number; children: JSX.Element }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const isNear = useNearness(box);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.target.isConnected) heights[at] = entry.contentRect.height;
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="page" ref={box}>
      {isNear ? children : <Gap height={heights[at]} />}
    </div>
  );
}

interface PageProps {
  readonly page: number;
  readonly height: number | undefined;
  readonly onRead: (hasMore: boolean) => void;
}

function Page<Name extends PagedName>(props: PagedProps<Name> & PageProps): ComponentChildren {
  const { answer } = useAnswer(props.name, { ...props.params, page: String(props.page) });
  useEffect(() => {
    if (answer) props.onRead(answer.hasMore);
  }, [answer?.hasMore]);
  return answer ? props.children(answer, false) : <Gap height={props.height} />;
}

/** Tab reaches the button, which brings the gap near, and so its page. */
function Gap({ height = 1 }: { height: number | undefined }): JSX.Element {
  return (
    <div style={{ minHeight: `${height}px` }}>
      <button type="button" class="more">
        More…
      </button>
    </div>
  );
}

function useNearness(box: RefObject<HTMLElement | null>): boolean {
  const [isNear, setNear] = useState(false);
  useLayoutEffect(() => {
    const follow = (entries: IntersectionObserverEntry[]): void =>
      setNear(entries.at(-1)?.isIntersecting === true || box.current?.matches(":focus-within") === true);
    // The margin counts only for the root, so in a panel that scrolls by itself the next page would never come near.
    const observer = new IntersectionObserver(follow, { root: box.current?.closest(".panel"), rootMargin: "100%" });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return isNear;
}
