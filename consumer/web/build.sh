#!/usr/bin/env bash
# Builds the site into target/web/, and the wrapper as an npm package into target/web-package/.
# It needs cargo, and Node with npm.

# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../../.ci/lib.sh"
need_target wasm32-unknown-unknown

site=$PWD/target/web
package=$PWD/target/web-package
modules=$PWD/target/wasm32-unknown-unknown
cd consumer/web
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts
PATH=$PWD/node_modules/.bin:$PATH
rm -rf "$site" "$package"
mkdir -p "$site/tables" "$package"

build_player() {
    local folder=$1
    shift
    cargo build --locked -p oxo-wasm --profile wasm --target wasm32-unknown-unknown \
        --target-dir ../../target "$@"
    wasm-opt -Oz --flatten --rereloop -Oz --converge \
        --strip-debug --strip-producers --strip-target-features "$modules/wasm/oxo_wasm.wasm" \
        -o "$folder/oxo.wasm"
}
build_player "$package"
build_player "$site" --no-default-features
cp ../../tables/*.bin "$site/tables"

cargo build --locked -p oxo-workshop --profile workshop --target wasm32-unknown-unknown \
    --target-dir ../../target
wasm-opt -O1 --strip-debug --strip-producers "$modules/workshop/oxo_workshop.wasm" \
    -o "$site/workshop.wasm"

bundle() {
    esbuild "$@" --bundle --minify --charset=utf8 --loader:.html=text --log-level=warning \
        --target=es2022,chrome111,firefox121,safari16.4 --outdir="$site"
}
bundle page/{main.ts,style.css,workshop.css} --format=esm --splitting
bundle page/worker.ts
html-minifier-terser --collapse-whitespace --remove-attribute-quotes --remove-optional-tags \
    --remove-comments page/index.html -o "$site/index.html"

tsc wrapper/oxo.ts --target es2022 --module nodenext --strict --skipLibCheck --declaration \
    --outDir "$package"
cp wrapper/package.json ../../LICENSE-* "$package"
