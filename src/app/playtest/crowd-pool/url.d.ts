/** A worker's script, from the module that imports it: see scripts/late-workers.mjs. */
declare module '*.ts?url' {
  const url: string;
  export default url;
}
