#!/usr/bin/env bash
# Builds the site into target/web/, and the wrapper as an npm package into target/web-package/.
# It needs cargo, and Node with npm.

# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../../.ci/lib.sh"
need_target wasm32-unknown-unknown

site=$PWD/target/web
package=$PWD/target/web-package
module=$PWD/target/wasm32-unknown-unknown/wasm/oxo_wasm.wasm
cd consumer/web
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts
PATH=$PWD/node_modules/.bin:$PATH
rm -rf "$site" "$package"
mkdir -p "$site" "$package"

cargo build --locked -p oxo-wasm --profile wasm --target wasm32-unknown-unknown \
    --target-dir ../../target
wasm-opt -Oz --flatten --rereloop -Oz --converge \
    --strip-debug --strip-producers --strip-target-features "$module" -o "$site/oxo.wasm"

esbuild page/main.ts page/style.css --bundle --minify --format=esm --charset=utf8 \
    --target=es2022,chrome111,firefox121,safari16.4 --log-level=warning --outdir="$site"
html-minifier-terser --collapse-whitespace --remove-attribute-quotes --remove-optional-tags \
    --remove-comments page/index.html -o "$site/index.html"

tsc wrapper/oxo.ts --target es2022 --module nodenext --strict --skipLibCheck --declaration \
    --outDir "$package"
cp wrapper/package.json "$site/oxo.wasm" ../../LICENSE-* "$package"
