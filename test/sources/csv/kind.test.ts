import { describe, expect, it } from "vitest";
import { csvKind } from "../../../src/sources/csv/kind";
import { columnsFrom, type TableSettings } from "../../../src/sources/csv/settings";
import { readCsv } from "../../../src/sources/csv/tasks";
import { annals, scratchFolder } from "../../support/command";
import { filesIn } from "../../support/disk";
import { JiraStandIn, unresolved } from "../../support/jira";
import { folderWith, openSource, watchedPorts } from "../../support/source-ports";
import { World } from "../../support/world";

const read = (text: string, table?: TableSettings) => readCsv(text, "a.csv", { table });
const factsIn = (text: string, table?: TableSettings) =>
  read(text, table).tasks.map(({ facts }) => facts);
const clean = "ID,Title,Status,Parent,Completed\n1,Café,Done,,2026-03-01\n2,Form,Open,1,\n";

describe("a table as people save it", () => {
  it.each([
    ["semicolons", clean.replaceAll(",", ";")],
    ["tabs and Windows line ends", clean.replaceAll(",", "\t").replaceAll("\n", "\r\n")],
    ["a code fence", `\`\`\`csv\n${clean}\`\`\`\n`],
    ["numbers in other forms", clean.replace("2,Form,Open,1", "２,Form,Open,1.00E+00")],
    ["a separator line", `\uFEFFsep=;\n${clean.replaceAll(",", ";")}`],
    ["a title above the header", `Our tasks; all of them,,,,\n\nStatus,Done\n${clean}`],
    [
      "a repeated header, empty rows and a total",
      `${clean.replace("2,F", ",,,,\nID,Title,Status,Parent,Completed\n2,F")}Total,2\n`,
    ],
    [
      "spaces, capitals and short rows",
      " id , TITLE ,status,Parent,completed\n1, Café ,Done,N/A,2026-03-01\n2.0,Form,Open,1.0",
    ],
  ])("reads the same with %s", (_name, text) => {
    expect(read(text)).toMatchObject({ tasks: read(clean).tasks, unreadable: [] });
  });

  it.each([
    ["", "a.csv is empty"],
    [`PK${"\0".repeat(20)}`, "is not text"],
    [clean.replace("é", "\uFFFD"), "a.csv:2: a letter is not in UTF-8"],
    [clean.replace("Form", '"Form'), "row 3: a quotation mark"],
    ["Wat,Klaar\nDeur,ja\n", 'title or status. Its columns are "Wat" and "Klaar"'],
  ])("refuses %j with the cause", (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });

  it.each([
    ["3,One, two,Done,,2026-03-01", "more cells than the header"],
    ["3,Tax,Done,,2026-02-30", 'completed date, "2026-02-30", cannot be read'],
    ["3,Tax,Done,,46129", "Format its column as dates"],
    [",Tax,Done,1,", "no id"],
    ["1.21E+15,Tax,Done,,", "rounded its id"],
  ])("names the row %j, and reads the others", (row, cause) => {
    const { tasks, unreadable } = read(clean + row);
    expect(tasks).toHaveLength(2);
    expect(unreadable.map(({ message }) => message)).toEqual([
      expect.stringMatching(`row 4: .*${cause}`),
    ]);
  });

  it("takes the later of two rows with one id, and says so", () => {
    const { tasks, warnings } = read(
      "ID,Title,Status,Updated\n1,New,Done,2026-03-02\n1,Old,Open,2026-03-01",
    );
    expect([tasks[0].facts.title, warnings]).toEqual([
      "New",
      [expect.stringContaining("1 more than once")],
    ]);
  });
});

describe("any other table", () => {
  it("is read by the columns that the user names", () => {
    const columns = columnsFrom([
      "Title = wat",
      "completed=Klaar",
      "parent = Deel van",
      "result=Notes",
      "priority=",
    ]);
    const [door, hinge, again] = factsIn(
      "Wat,Klaar,Deel van,Notes,Priority\nDeur,x,,It shuts.,3\nScharnier,,Deur,,\nScharnier,1,,,",
      { columns },
    );
    expect(door).toMatchObject({ status: "completed", summary: "It shuts.", priority: undefined });
    expect([hinge.state, hinge.parentId, again.state, again.id]).toEqual([
      "open",
      door.id,
      "completed",
      `${hinge.id}_2`,
    ]);
  });

  it("names a column or a field that is misspelt", () => {
    expect(() => read(clean, { columns: { title: "Titel" } })).toThrow(
      /no column "Titel". Did you mean "Title"/,
    );
    expect(() => columnsFrom(["titel=Name"])).toThrow('Did you mean "title"');
  });

  it("says which statuses it does not know, until they are mapped", () => {
    const text = "Title,Status\nDeur,Klaar\n";
    expect(read(text).warnings).toEqual([
      expect.stringContaining('open when its status is "Klaar"'),
    ]);
    expect(readCsv(text, "a.csv", { statuses: { klaar: "completed" } })).toMatchObject({
      tasks: [{ facts: { state: "completed" } }],
      warnings: [],
    });
  });

  it("has its columns named once in the command, for this file and the next", async () => {
    const text = "Nr,Wat,Klaar\n1,Deur,03/04/2026 10:00\n";
    const [folder, vault] = [
      folderWith({ "a.csv": text, "b.csv": `${text}2,Raam,05/04/2026\n` }),
      scratchFolder(),
    ];
    const env = { XDG_STATE_HOME: scratchFolder() };
    const sync = (file: string, ...flags: string[]) =>
      annals(["sync", "--vault", vault, "--source", `csv:${folder}/${file}`, ...flags], { env });
    const named = await sync(
      "a.csv",
      "--column",
      "id=Nr",
      "--column",
      "title=Wat",
      "--column",
      "completed=Klaar",
    );
    expect(named).toMatchObject({ code: 2, stderr: expect.stringContaining("--date-order") });
    expect(
      (await sync("a.csv", "--date-order", "day-first", "--export-zone", "Europe/Lisbon")).stdout,
    ).toContain("1 created");
    expect((await sync("b.csv")).stdout).toContain("1 created, 1 unchanged");
    expect(filesIn(vault).get("Task Annals/csv/Deur (1).md")).toContain(
      "completed_at: 2026-04-03T09:00:00Z",
    );
  });
});

describe("dates", () => {
  const datesIn = (cells: string[], table?: TableSettings) =>
    factsIn(
      `Title,Completed\n${cells.map((cell, at) => `Task ${at},"${cell}"`).join("\n")}`,
      table,
    ).map(({ completedAt }) => completedAt?.slice(0, 16));

  it.each([
    "2026-03-04T14:05:00.000Z",
    "2026-03-04T19:35:00+05:30",
    "2026/3/4 14:05",
    "Wed Mar 04 2026 09:05:00 GMT-0500 (Eastern Standard Time)",
    "04/Mar/26 2:05 PM",
    "04/Mrz/26 14:05",
    "4. März 2026, 14:05",
    "4 de marzo de 2026 2:05 p. m.",
    "March 4th, 2026 at 2:05\u202Fpm",
  ])("reads %s", (cell) => {
    expect(datesIn([cell])).toEqual(["2026-03-04T14:05"]);
  });

  it.each([
    "ene feb mar abr may jun jul ago sept oct nov dic",
    "jan fev mar abr mai jun jul ago set out nov dez",
    "janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc.",
    "Jan Feb Mär Apr Mai Jun Jul Aug Sep Okt Nov Dez",
    "sty lut mar kwi maj cze lip sie wrz paź lis gru",
  ])("reads the months %s", (names) => {
    const dates = datesIn(names.split(" ").map((name) => `01/${name}/26 12:00 AM`));
    expect(dates).toEqual(
      dates.map((_date, at) => `2026-${String(at + 1).padStart(2, "0")}-01T00:00`),
    );
  });

  it("settles day and month by the whole column, or by asking", () => {
    expect(datesIn(["03/04/2026", "13/04/2026"])[0]).toBe("2026-04-03T00:00");
    expect(datesIn(["03/04/2026", "04/13/2026"])[0]).toBe("2026-03-04T00:00");
    expect(datesIn(["03/04/26"], { dateOrder: "month-first" })[0]).toBe("2026-03-04T00:00");
    expect(datesIn(["4.4.2026"])[0]).toBe("2026-04-04T00:00");
    expect(() => datesIn(["03/04/2026"])).toThrow(
      '"03/04/2026" (row 2, "Completed"), and no date in it shows',
    );
    expect(() => datesIn(["13/04/2026", "04/13/2026"])).toThrow("Write all its dates one way");
    expect(() => datesIn(["13/04/2026"], { dateOrder: "month-first" })).toThrow(
      "so it is not month-first",
    );
  });

  it("gives the zone only to times that name none, and warns for want of one", () => {
    const cells = ["2026-03-04 09:00", "2026-03-04 09:00Z", "2026-03-04"];
    expect(datesIn(cells, { zone: "Asia/Tokyo" })).toEqual([
      "2026-03-04T00:00",
      "2026-03-04T09:00",
      "2026-03-04T00:00",
    ]);
    expect(read("Title,Completed\na,2026-03-04 09:00").warnings).toEqual([
      expect.stringContaining("read as UTC"),
    ]);
  });
});

describe("Jira's export", () => {
  it("is read in another language, with parents by number", () => {
    const id = "5e9711ba34f7b90c0fbc0001";
    const { tasks } = read(
      [
        "Resumen,Clave de incidencia,ID de la incidencia,Estado,Resolución,Informador,ID del informador,Resuelta,Comentario,Principal,Categoría de estado",
        `Pagos,T-1,101,Implementado,Listo,Ana,${id},06/dic/25 9:33 PM,06/dic/25 9:00 AM;${id};Hecho,999,Listo`,
        "Forma,T-2,102,Pruebas,Listo,,,06/dic/25 9:33 PM,,101,En curso",
      ].join("\n"),
    );
    expect(tasks).toMatchObject([
      {
        facts: { state: "completed", completedAt: "2025-12-06T21:33:00.000Z", parentId: undefined },
        text: { comments: [{ author: "Ana", text: "Hecho" }] },
      },
      { facts: { state: "open", completedAt: undefined, parentId: "T-1" } },
    ]);
  });

  it("from Data Center has epics by key, and is judged by its resolution with a warning", () => {
    const { tasks, warnings } = read(
      "Summary,Issue key,Issue id,Parent id,Status,Resolution,Custom field (Epic Link)\nEpic,A-1,1,,Live,Fixed,\nStory,A-2,2,,QA,,A-1\nPart,A-3,3,2,Closed,,",
    );
    expect(tasks.map(({ facts }) => [facts.state, facts.parentId])).toEqual([
      ["completed", undefined],
      ["open", "A-1"],
      ["completed", "A-2"],
    ]);
    expect(warnings).toEqual([expect.stringContaining('completed when its status is "Live"')]);
  });

  it("of only some issues keeps an open subtask, and says of none that it has left", async () => {
    const api = new JiraStandIn()
      .set(1)
      .set(2, { parent: 1, ...unresolved })
      .set(3);
    const folder = folderWith({ "a.csv": api.csv() });
    const world = new World();
    world.connection.source = openSource("csv", `${folder}/a.csv`).source;
    await world.sync();
    folderWith({ "a.csv": api.csv([1]) }, folder);
    expect(await world.writesOfFreshSync()).toEqual([]);
  });

  it.each(["America/Chicago", "Asia/Kolkata"])(
    "gets new times and no second notes when its zone becomes %s",
    async (zone) => {
      const where = `${folderWith({ "a.csv": new JiraStandIn().set(1).set(2, { parent: 1 }).csv() })}/a.csv`;
      const world = new World();
      world.connection.source = csvKind.open({ where }, watchedPorts().ports);
      await world.sync();
      world.connection.source = csvKind.open({ where, table: { zone } }, watchedPorts().ports);
      expect((await world.sync()).counts).toMatchObject({ created: 0, newer: 0, updated: 2 });
    },
  );

  it("of only some fields leaves a note its description and comments", async () => {
    const folder = folderWith({
      "a.csv":
        "Summary,Issue key,Status,Description,Comment\nTax,A-1,Done,Add VAT.,01/Mar/26 9:00 AM;ada;Added.",
    });
    const world = new World();
    world.connection.source = openSource("csv", `${folder}/a.csv`).source;
    await world.sync();
    folderWith({ "a.csv": "Summary,Issue key,Status,Priority\nTax,A-1,Done,High" }, folder);
    await world.sync();
    expect(world.visible("A-1")).toMatch(/priority: High[^]*Add VAT[^]*Added/);
  });

  it("of only some issues leaves the other notes, their tree and its narrative as they are", async () => {
    const api = new JiraStandIn().set(1).set(2, { parent: 1 }).set(3, { parent: 1 }).set(4);
    const folder = folderWith({ "a.csv": api.csv() });
    const world = new World();
    world.connection.source = openSource("csv", `${folder}/a.csv`).source;
    await world.sync();
    await world.narrate("SHOP-1", "It took a week.");
    const before = ["SHOP-1", "SHOP-2", "SHOP-3", "SHOP-4"].map((id) => [
      world.pathOf(id),
      world.note(id),
    ]);
    folderWith({ "a.csv": api.set(5).csv([2, 5]) }, folder);
    expect((await world.sync()).counts).toMatchObject({ created: 1, updated: 0 });
    expect([...world.vault.files]).toEqual(expect.arrayContaining(before));
  });
});

it("reads Linear's export, and trusts its dates over its statuses", () => {
  const at = "Tue May 14 2024 08:53:33 GMT+0000 (GMT)";
  const { tasks, warnings } = read(
    [
      "ID,Team,Title,Description,Status,Priority,Project,Labels,Cycle Number,Completed,Canceled,Parent issue,Project Milestone,Blocked by,Duplicate of",
      `E-1,Core,'=Sum,'- [a](<https://a.example>) [https://b.example](https://b.example),Review,No priority,,"V1, Bug",,${at},,,Beta,"E-2, E-3",`,
      `E-2,Core,Twin,,Done,High,Cart,,,,${at},E-1,,,E-3`,
      "E-3,Core,Next,,Shaping",
    ].join("\n"),
  );
  expect(warnings).toEqual([]);
  expect(tasks[0].text.description).toBe("- [a](https://a.example) https://b.example");
  expect(tasks.map(({ facts }) => facts)).toMatchObject([
    {
      title: "=Sum",
      state: "completed",
      completedAt: "2024-05-14T08:53:33.000Z",
      project: "Core",
      priority: undefined,
      labels: ["V1", "Bug"],
      milestone: "Beta",
      links: [{ kind: "waits-for", id: "E-2" }, { id: "E-3" }],
    },
    {
      state: "cancelled",
      parentId: "E-1",
      project: "Cart",
      links: [{ kind: "replaced-by", id: "E-3" }],
    },
    { state: "open" },
  ]);
});
