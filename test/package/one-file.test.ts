import { expect, test } from "vitest";
import { asFunctionBody } from "../../scripts/one-file.mjs";

test("a chunk's imports and exports are rewritten, and the same words in its strings are not", () => {
  const chunk = `let a='import("x")';import{b as c}from"./1.js";import"./2.js";let d=()=>import("./3.js");export{a as e,d};`;
  expect(asFunctionBody(chunk, () => 0)).toBe(
    `var{b:c}=loadChunk("./1.js");loadChunk("./2.js");let a='import("x")';let d=()=> Promise.resolve("./3.js").then(loadChunk);;return{e:a,d:d}`,
  );
});

test("a regular expression is shared between calls only when it keeps no place", () => {
  let site = 0;
  const chunk = String.raw`f(/"\//i,s.replace(/b/g,""),/c/g.exec(s),g(/d/g),s.match(/e/y))`;
  expect(asFunctionBody(chunk, () => site++)).toBe(
    String.raw`f( regExp(0,"\"\\/","i"),s.replace( regExp(1,"b","g"),""),/c/g.exec(s),g(/d/g),s.match(/e/y));return{}`,
  );
});

test("an export that would get its value too late stops the build", () => {
  expect(() => asFunctionBody("var a,b=()=>{a=1};export{a,b};", () => 0)).toThrow("set late");
});
