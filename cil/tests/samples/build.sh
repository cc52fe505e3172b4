#!/bin/sh
# Rebuilds the committed sample assemblies from Samples.cs. Needs the .NET 10 SDK in $DOTNET_ROOT.
set -eu
cd "$(dirname "$0")"
compile() {
    "$DOTNET_ROOT/dotnet" "$DOTNET_ROOT"/sdk/10.*/Roslyn/bincore/csc.dll -nologo -noconfig -nostdlib -deterministic \
        -target:library -unsafe -warn:0 "-pathmap:$PWD=samples" \
        $(printf ' -r:%s' "$DOTNET_ROOT"/packs/Microsoft.NETCore.App.Ref/10.*/ref/net10.0/System.*.dll) "$@" Samples.cs
}
compile -optimize+ -debug:portable -out:release.dll -refout:reference.dll
compile -optimize- -debug:portable -out:debug.dll
