#!/usr/bin/env bash
# Builds the browser board as a static site into FOLDER, which any web server can then serve.
#
#   scripts/build_site.sh FOLDER [PACKAGE]
#
# PACKAGE is a folder that build_wasm.sh has made. Without it, that script is run.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
folder=${1:?name a folder for the site}
mkdir -p "$folder/halma"
if (($# > 1)); then cp -r "$2"/. "$folder/halma"; else "$root/scripts/build_wasm.sh" "$folder/halma"; fi
page=$root/python/halma/web/static
cp -r "$page"/. "$folder"
cd "$folder"

policy="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; base-uri 'none'"
sed -e 's/<html lang="en">/<html lang="en" data-backend="local">/' \
  -e "s|<title>|<meta http-equiv=\"Content-Security-Policy\" content=\"$policy\"><title>|" "$page/index.html" >index.html

# The other games' weights are kept once they have been used.
mapfile -t files < <(cd "$page" && find css js -type f | sort)
files+=(icon.svg halma/*.js halma/halma.wasm halma/weights/halma.weights)
weights=(halma/weights/*.weights)
version=$(cat index.html "${files[@]}" "${weights[@]}" | cksum)
sed -e "s/@version@/$version/" -e "s|@files@|./ index.html ${files[*]}|" -e "s|@weights@|${weights[*]}|" \
  "$page/offline.js" >offline.js
