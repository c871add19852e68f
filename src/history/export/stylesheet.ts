/** It follows the reader's light or dark setting, and uses the system's own fonts. */
export const stylesheet = `
:root{color-scheme:light dark;--page:#fff;--ink:#1f2328;--muted:#59636e;--line:#d8dce1;--panel:#f5f6f8;--link:#5b3cc4;--waiting:#c4c9d0;--work:#4493e0;--open:#b48ae0;--rework:#e5533d}
@media (prefers-color-scheme:dark){:root{--page:#17191c;--ink:#e3e5e8;--muted:#9ba3ad;--line:#363b42;--panel:#21252a;--link:#b5a1ff;--waiting:#59606a}}
body{max-width:46rem;margin:0 auto;padding:1.5rem 1rem 3rem;font:1rem/1.55 system-ui,sans-serif;color:var(--ink);background:var(--page);overflow-wrap:anywhere}
h1,h2,h3,h4,h5,h6{line-height:1.25;margin:1.4em 0 .4em}
h1{margin-top:.4em}h3{font-size:1.1rem}h4,h5,h6{font-size:1rem}
article>h2{margin-top:0}
a{color:var(--link)}
p{margin:.6em 0}.prose p{white-space:pre-line}li>p{margin:.15em 0}ul,ol{padding-left:1.4rem}
article+article,nav+article{margin-top:2.5rem;padding-top:1.5rem;border-top:1px solid var(--line)}
.facts,footer,figcaption,small{color:var(--muted);font-size:.875rem}
footer{margin-top:3rem}
blockquote{margin:.8em 0;padding:.3em 1em;border-left:3px solid var(--line);background:var(--panel)}
code{font:.875em ui-monospace,monospace;background:var(--panel);border-radius:4px;padding:.1em .25em}
pre{padding:.75em;background:var(--panel);border-radius:6px;overflow-x:auto}pre code{padding:0}
table{display:block;overflow-x:auto;border-collapse:collapse;overflow-wrap:normal}
th,td{padding:.3em 1.2em .3em 0;border-bottom:1px solid var(--line);text-align:left;vertical-align:top}
details{margin:.5em 0;padding:.4em .8em;border:1px solid var(--line);border-radius:6px}summary{cursor:pointer}
figure{margin:0}
.row{display:grid;grid-template-columns:15rem 1fr;gap:0 .75rem;align-items:center;padding:.15em 0;font-size:.875rem}
.row>:first-child{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}
.track{position:relative;height:.9rem;background:var(--panel)}.track i{position:absolute;height:100%;min-width:2px}
.axis{display:flex;justify-content:space-between;gap:1em;color:var(--muted);font-size:.75rem}
figcaption i{display:inline-block;width:.7em;height:.7em;margin-right:.3em}figcaption span{margin-right:1em;display:inline-block}
i{print-color-adjust:exact}.waiting{background:var(--waiting)}.work{background:var(--work)}.open{background:var(--open)}.rework{background:var(--rework)}
@media (max-width:34rem){.row{grid-template-columns:minmax(0,1fr)}h1{font-size:1.6rem}}
`;
