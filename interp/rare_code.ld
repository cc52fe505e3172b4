/*
 * Keeps the code that every run needs apart from the compiler, and from what most runs never reach.
 * The kernel maps a file 64 KiB at a time, so unused code between used code counts as resident too.
 * A function goes where the first pattern that matches its mangled name says.
 */
SECTIONS {
  /* A handler that starts a cache line is mostly fetched in one piece. */
  .text.handlers : SUBALIGN(64) { *(.text.*8dispatch7handler* .text.*8dispatch13fused_handler*) }
  .text.shared : {
    *(.text.*raw_vec* .text.*drop_in_place* .text.*short_backtrace* .text.*Investigation5watch*)
    *(.text.*insert_tail* .text.*insertion_sort* .text.*get_required_usage* .text.*2rt7cleanup*)
    *(.text.*executable4mark* .text.*13stored_method* .text.*14stored_statics* .text.*3vec*7reserve* .text.*7Display3fmt*)
  }
} INSERT AFTER .text;

/* These go first, since the linker ends the code with stubs that every run needs. */
SECTIONS {
  /* A program needs these once it collects, throws or grows. */
  .text.later : {
    *(.text.*run_phases* .text.*interp_gc9collector* .text.*10insert_run* .text.*BalancingContext*)
    *(.text.*7natives6traces* .text.*7machine10exceptions* .text.*3api9exception* .text.*3api8bindings*)
    *(.text.*8function2Fn4call* .text.*reserve_one_unchecked* .text.*8try_grow* .text.*8Iterator8for_each*)
    *(.text.*6Module7details* .text.*6verify9contracts* .text.*7natives6leaves4FIND* .text.*7natives6leaves4MATH*)
  }
  .text.compiler : {
    *(.text.*interp_jit5build* .text.*interp_jit6passes* .text.*interp_jit2ir* .text.*interp_jit..ir*)
    *(.text.*interp_jit7backend6select* .text.*interp_jit8compiler* .text.*interp_jit4code5exits* .text.*regalloc2*)
    *(.text.*3Jit7install* .text.*interp_jit4code12invalidation*)
  }
  .text.rare : {
    *(.text.*interp_aot* .text.*5saved* .text.*6stored* .text.*interp_jit6events* .text.*7listing*)
    *(.text.*interp_bytecode4text* .text.*6interp11investigate* .text.*6interp6source* .text.*10reflection*)
    *(.text.*iced_x86* .text.*serde* .text.*clap_complete* .text.*clap_builder6output* .text.*clap_builder5error*)
    *(.text.*gimli* .text.*addr2line* .text.*miniz_oxide* .text.*rustc_demangle* .text.*backtrace*)
    *(.text.*investigate..* .text.*saved..* .text.*3std*7process*Command*)
    *(.text.*slice4sort* .text.*fmt..Debug* .text.*flt2dec* .text.*dec2flt* .text.*_ZN2tz*)
    *(.text.*9zone_time* .text.*6verify6survey* .text.*6Module7to_data* .text.*ModuleData* .text.*libm_math*)
    *(.text.*4Once9call_once* .text.*3fmt5float* .text.*to_lowercase*)
  }
} INSERT BEFORE .text;
