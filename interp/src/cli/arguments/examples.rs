//! The examples that end each help text. A test runs them all.

pub const INTERP: &str = "\
Examples:
  interp run app.dll                      # what `dotnet build` made
  interp run app.cs                       # compiled with the installed SDK
  interp app.dll --help                   # as `dotnet` does: every word is the program's
  interp check app.dll                    # lists what the base library lacks
  interp build app.dll --exe -o app       # one file that needs no runtime
  interp help run                         # a command's options and examples";

pub const RUN: &str = "\
Examples:
  interp run app.dll input.txt                               # the program gets: input.txt
  interp run shop input.txt                                  # builds the project in that folder first
  interp run app.dll --trace-jit -- --help                   # the program gets: --help
  interp run app.dll --report out.html                       # finds what is slow
  interp run app.dll --deny-io --timeout 60 --max-heap 64M   # confines it";

pub const CHECK: &str = "\
Examples:
  interp check app.dll
  interp check app.dll --lib packages     # its libraries are in another folder";

pub const BUILD: &str = "\
Examples:
  interp build app.dll -o app.bc                        # links in its libraries
  interp build app.dll --trim --preinit --exe -o app    # one small executable
  interp run app.dll --save-profile app.profile         # a training run, then:
  interp build app.dll --profile app.profile            # hot methods skip the warm-up";

pub const DIS: &str = "\
Examples:
  interp dis app.dll
  interp dis app.bc > app.bca";

pub const ASM: &str = "\
Examples:
  interp asm app.bca                      # writes app.bc
  interp asm app.bca -o edited.bc";

pub const COMPLETIONS: &str = "\
Examples:
  source <(interp completions bash)       # in ~/.bashrc
  interp completions zsh > _interp        # in a folder on $fpath
  interp completions fish > interp.fish   # in ~/.config/fish/completions";
