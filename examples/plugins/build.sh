#!/usr/bin/env bash
# Compiles each NAME.cs here into NAME.dll, here or in the folder named by the first argument.
# Needs the .NET 10 SDK in $DOTNET_ROOT. $CSC_FLAGS adds compiler flags.
set -euo pipefail

out=$(realpath "${1:-$(dirname "$0")}")
cd "$(dirname "$0")"
compilers=("$DOTNET_ROOT"/sdk/10.*/Roslyn/bincore/csc.dll)
packs=("$DOTNET_ROOT"/packs/Microsoft.NETCore.App.Ref/10.*/ref/net10.0)
references=("${packs[-1]}"/System.{Runtime,Console,Runtime.InteropServices}.dll)
read -ra extra <<<"${CSC_FLAGS:-}"
for source in *.cs; do
    "$DOTNET_ROOT/dotnet" "${compilers[-1]}" -nologo -noconfig -nostdlib -target:library -optimize+ -debug- -deterministic \
        -warnaserror "${extra[@]}" "${references[@]/#/-r:}" -out:"$out/${source%.cs}.dll" "$source"
done
