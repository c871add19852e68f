// The part of the API that loads without a page, for testing adapters in Node.
export { FileSystemAdapter } from "./adapter";
export { Component, debounce, Events } from "./events";
export { normalizePath, TAbstractFile, TFile, TFolder } from "./files";
export { MarkdownView } from "./markdown-view";
export { getLinkpath, MetadataCache, parseLinktext } from "./metadata";
export { Platform } from "./platform";
export { requestUrl } from "./request";
export { Vault } from "./vault";
