/** `ductus site` writes this at the top of sw.js. */
declare const release: import("../static/app/release.js").Release;
