export type CsvField = string | number | null | undefined;

/** One line, with its line break. Null and undefined are empty, and a field is quoted only if it must be. */
export function csvLine(fields: readonly CsvField[]): string {
  const spell = (text: string): string => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return `${fields.map((field) => spell(String(field ?? ''))).join(',')}\n`;
}
