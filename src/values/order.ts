/** By code unit, as `localeCompare` would order notes differently on each device. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
