#!/usr/bin/env bash
# Builds the browser board as a static site into FOLDER, which any web server can then serve.
#
#   scripts/build_site.sh FOLDER [PACKAGE]
#
# PACKAGE is a folder that build_wasm.sh has made. Without it, that script is run.
set -euo pipefail
shopt -s extglob nullglob
root=$(realpath "$(dirname "$0")/..")
folder=${1:?name a folder for the site}
mkdir -p "$folder/halma"
if (($# > 1)); then cp -r "$2"/. "$folder/halma"; else "$root/scripts/build_wasm.sh" "$folder/halma"; fi
rm -r "$folder/halma/bundled" # which is for bundlers
page=$root/python/halma/web/static
cp -r "$page"/. "$folder"
cd "$folder"

policy="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; base-uri 'none'"
sed -e 's/<html lang="en">/<html lang="en" data-backend="local">/' \
  -e "s|<title>|<meta http-equiv=\"Content-Security-Policy\" content=\"$policy\"><title>|" "$page/index.html" >index.html

mapfile -t files < <(cd "$page" && find css js -type f | sort)
files+=(icon.svg manifest.json halma/!(board*).js halma/halma.wasm)
# These are kept once they have been used, since a visitor needs only a few of them.
later=(icon-*.png {languages,puzzles}/*.json halma/weights/*.weights halma/books/*.book)
version=$(cat index.html "${files[@]}" "${later[@]}" | cksum)
sed -e "s/@version@/$version/" -e "s|@files@|./ index.html ${files[*]}|" -e "s|@later@|${later[*]}|" \
  "$page/offline.js" >offline.js
