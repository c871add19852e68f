import { FileSystemAdapter, Platform, type DataAdapter } from "obsidian";

/** A desktop that emulates a phone is still the desktop app, but it serves no Node. */
export function hasNode(): boolean {
  return Platform.isDesktopApp && !Platform.isMobile;
}

/** Whether Node can reach the vault's files. */
export function isOnDisk(adapter: DataAdapter): adapter is FileSystemAdapter {
  return hasNode() && adapter instanceof FileSystemAdapter;
}
