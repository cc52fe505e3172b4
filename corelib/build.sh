#!/usr/bin/env bash
# Compiles library/ into corelib.dll, or into the file named by the first argument.
# Needs the .NET 10 SDK, in $DOTNET_ROOT or on the PATH. $CSC_FLAGS adds compiler flags.
# The same sources and compiler give the same bytes, wherever the checkout is.
set -euo pipefail
export LC_ALL=C

here=$(dirname "$(realpath "$0")")
out=$(realpath -m "${1:-$here/corelib.dll}")
sdk=${DOTNET_ROOT:-$(dirname "$(realpath "$(command -v dotnet)")")}
compilers=("$sdk"/sdk/10.*/Roslyn/bincore/csc.dll)
[ -f "${compilers[-1]}" ] || { echo "no .NET 10 SDK found: set DOTNET_ROOT or put dotnet on the PATH" >&2; exit 1; }

# The output's file name becomes the assembly's name, so compile under the right one and move it.
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$here"
mapfile -t sources < <(find library -name '*.cs' | sort)
read -ra extra <<<"${CSC_FLAGS:-}"
# CS0169 and CS0649 are about fields that C# never uses or assigns, which here the runtime does.
"$sdk/dotnet" "${compilers[-1]}" -nologo -noconfig -nostdlib -target:library -unsafe -runtimemetadataversion:v4.0.30319 \
    -langversion:14 -nullable:disable -optimize+ -debug- -deterministic -pathmap:"$here=." -warnaserror \
    -nowarn:CS0169,CS0649 "${extra[@]}" -out:"$scratch/corelib.dll" "${sources[@]}"
mv "$scratch/corelib.dll" "$out"
