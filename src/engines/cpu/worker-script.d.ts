/** A module and all that it imports, as the text of one script. vite.config.ts makes it. */
declare module '*?script' {
  const script: string;
  export default script;
}
