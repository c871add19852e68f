export function login(row) {
  const id = row.legacy_id;
  if (!id) throw new Error('no id');
  return session(id);
}
