# The decoders that the site loads on first use, from npm, with their licences.

HEAVY := site/built/app/heavy

site-decoders: site/node_modules/.package-lock.json
	mkdir -p $(HEAVY)
	cd site/node_modules/@embedpdf/pdfium && cp dist/pdfium.wasm $(abspath $(HEAVY)) \
		&& cp dist/index.browser.js $(abspath $(HEAVY))/pdfium.js && cat LICENSE LICENSE.pdfium > $(abspath $(HEAVY))/pdfium-licence.txt
	cd site/node_modules/libheif-js/libheif-wasm && cp libheif-bundle.mjs $(abspath $(HEAVY))/libheif.js \
		&& cp LICENSE $(abspath $(HEAVY))/libheif-licence.txt
