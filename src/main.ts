import { Plugin } from "obsidian";

export default class TaskAnnalsPlugin extends Plugin {}
