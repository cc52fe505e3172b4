#!/usr/bin/env bash
# Assembles each NAME.il here into the committed NAME.dll. It needs `ilasm`, which Debian's mono-devel has.
set -euo pipefail
cd "$(dirname "$0")"
for source in *.il; do
    ilasm -quiet -exe "-output:${source%.il}.dll" "$source"
done
