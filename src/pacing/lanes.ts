/** Works through items a few at a time, and takes no further one once `isOver` says so. */
export async function inLanes<T>(
  items: Iterable<T>,
  lanes: number,
  isOver: () => boolean,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const waiting = items[Symbol.iterator]();
  const lane = async (): Promise<void> => {
    for (let item = waiting.next(); !item.done && !isOver(); item = waiting.next()) {
      await work(item.value);
    }
  };
  await Promise.all(Array.from({ length: lanes }, lane));
}
