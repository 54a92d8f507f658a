/** Where the build puts each language's web app manifest. The path must not change with a release. */
export function manifestPath(tag: string): string {
  return `/manifest.${tag}.webmanifest`;
}
