#!/usr/bin/env bash
# Compiles each NAME.cs here into NAME.dll, here or in the folder named by the first argument.
# Arena.cs gives two versions, each with a PDB.
# Needs the .NET 10 SDK in $DOTNET_ROOT. $CSC_FLAGS adds compiler flags.
set -euo pipefail

out=$(realpath "${1:-$(dirname "$0")}")
cd "$(dirname "$0")"
compilers=("$DOTNET_ROOT"/sdk/10.*/Roslyn/bincore/csc.dll)
packs=("$DOTNET_ROOT"/packs/Microsoft.NETCore.App.Ref/10.*/ref/net10.0)
references=("${packs[-1]}"/System.{Runtime,Console,Runtime.InteropServices}.dll)
read -ra extra <<<"${CSC_FLAGS:-}"
compile() {
    "$DOTNET_ROOT/dotnet" "${compilers[-1]}" -nologo -noconfig -nostdlib -target:library -optimize+ -deterministic \
        -warnaserror "${extra[@]}" "${references[@]/#/-r:}" -out:"$out/$1.dll" "${@:2}"
}
# CS0626 is about an extern method with no attribute, which a host binds by its name.
game=(-debug:portable -pathmap:"$out=.,$PWD=." -nowarn:CS0626 -r:"${packs[-1]}/System.Collections.dll")
for source in *.cs; do
    if [ "$source" = Arena.cs ]; then
        compile Arena "${game[@]}" "$source"
        compile ArenaReloaded "${game[@]}" -define:RELOADED "$source"
    else
        compile "${source%.cs}" -debug- "$source"
    fi
done
