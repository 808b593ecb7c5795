#!/usr/bin/env bash
# Builds the JavaScript package into FOLDER, with halma.js as its entry. `npm pack FOLDER` then packs it.
#
#   scripts/build_wasm.sh FOLDER
#
# It takes micromamba, and installs the rest from conda-forge. HALMA_WASM_WORK names the folder that keeps those tools
# and the objects, which is otherwise build/wasm. Further arguments go to CMake.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
folder=${1:?name a folder for the package}
mkdir -p "$folder" "${HALMA_WASM_WORK:=$root/build/wasm}"
folder=$(realpath "$folder")
work=$(realpath "$HALMA_WASM_WORK")

if [[ ! -x $work/tools/bin/esbuild ]]; then
  command -v micromamba >/dev/null || { echo "error: this needs micromamba, to install Emscripten" >&2 && exit 1; }
  micromamba create --yes --quiet --prefix "$work/tools" --override-channels --channel conda-forge \
    emscripten=4.0.9 'typescript=5.9.*' 'esbuild=0.28.*' cmake ninja
fi
export CONDA_PREFIX=$work/tools PATH=$work/tools/bin:$PATH

emcmake cmake --log-level=WARNING -S "$root" -B "$work/objects" -G Ninja "${@:2}" >/dev/null
export EMCC_LOGGING=0
cmake --build "$work/objects" --target halma_wasm -- --quiet
tsc --project "$root/js" --outDir "$folder" --emitDeclarationOnly
rm -f "$folder"/shared-*.js
# Names stay, for stack traces. --keep-names would do that with static blocks, which an older esbuild breaks in an app.
esbuild "$root"/js/src/{halma,worker,files,board}.ts --bundle --splitting --format=esm --target=es2022 \
  --minify-{syntax,whitespace} --line-limit=200 --chunk-names='shared-[hash]' --outdir="$folder" --log-level=warning

mkdir -p "$folder"/{,bundled/}{books,weights}
cp "$root"/cpp/weights/*.weights "$folder/weights"
cp "$root"/cpp/books/*.book "$folder/books"
# Emscripten would run this itself, but asks for features that conda-forge's Binaryen does not know.
wasm-opt -O2 --strip-target-features --mvp-features \
  --enable-{simd,exception-handling,bulk-memory,sign-ext,nontrapping-float-to-int,mutable-globals,reference-types} \
  "$work/objects/halma.wasm" --output "$folder/halma.wasm"
cp "$root/LICENSE" "$root/js/package.json" "$folder"
cp "$root/docs/javascript.md" "$folder/README.md"
cd "$folder"

# For bundlers, each file also comes inside a module. It takes the way from there to files.js, the path and the base64.
embed() { printf 'import { embed } from "%s/files.js";\nembed("%s", "%s");\n' "$1" "$2" "$(tr -d '\n' <<<"$3")"; }
for file in books/* weights/*; do embed ../.. "$file" "$(base64 <"$file")" >"bundled/${file%.*}.js"; done
wasm=$(gzip -9n <halma.wasm | base64)
worker=$(esbuild worker.js --bundle --minify --log-level=error | base64)
embed .. halma.wasm "$wasm" >bundled/wasm.js
embed .. worker.js "$worker" >bundled/worker.js
for entry in halma board; do
  printf 'import "./wasm.js";\nimport "./worker.js";\nexport * from "../%s.js";\n' $entry >bundled/$entry.js
done
echo 'export {};' >bundled/file.d.ts

version=$(node --input-type=module -e 'console.log((await (await import("./halma.js")).load()).version())')
npm pkg set version="$version"
