// What `require("obsidian")` gives. To add a piece, write it in its own file and export it here.
export { default as moment } from "moment";
export { BasesView } from "./bases";
export * from "./controls";
export { Editor, editorInfoField, editorLivePreviewField } from "./editor";
export * from "./headless";
export * from "./icons";
export * from "./keymap";
export * from "./menu";
export * from "./modal";
export { Notice } from "./notice";
export { Plugin } from "./plugin";
export { MarkdownRenderChild, MarkdownRenderer } from "./renderer";
export * from "./setting";
export { PluginSettingTab } from "./setting-tab";
export * from "./suggest";
export * from "./view";
export { WorkspaceLeaf } from "./workspace";
