// Package ui is the site's interface, in vugu. Each view is a .vugu template and a Go file of
// the same name; `make generate` writes the _gen_js.go files. It recognises nothing itself: it
// sends jobs to the workers through the host object of site/static/app/page/main.js. It imports
// bridge, job, and core for the types of results.
//
// State changes only in event handlers and in App.update, which both hold vugu's lock.
// Templates use no vg-template or slot, and no blur or text change handler, all of which vugu
// mishandles. vugu patches by position, so what comes and goes before a control uses :hidden,
// and every input binds .value or .checked.
package ui
