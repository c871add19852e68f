// gray-matter copies its input into a Buffer that we never read, and phones have no Buffer.
export const Buffer = { from: (value) => value };
