project('enclose', 'c',
  version: '0.1.0',
  license: 'LGPL-3.0-or-later',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-Wconversion', '-ffp-contract=off', '-fvisibility=hidden',
  language: 'c')
# A shorter table of relocations, which the loader goes through at each start.
add_project_link_arguments(cc.get_supported_link_arguments('-Wl,-z,pack-relative-relocs'),
  language: 'c')
version_argument = '-DENCLOSE_VERSION="@0@"'.format(meson.project_version())

includes = include_directories('prover')
# Arb is a part of FLINT from version 3. Before that, Debian has its own name for it.
flint = cc.find_library('flint')
flint_archives = ['-l:libflint.a']
if cc.has_header('flint/arb.h')
  add_project_arguments('-DARB_IN_FLINT', language: 'c')
else
  arb = cc.find_library('flint-arb', has_headers: 'arb.h', required: false)
  flint_archives = [arb.found() ? '-l:libflint-arb.a' : '-l:libarb.a', flint_archives]
  flint = [arb.found() ? arb : cc.find_library('arb', has_headers: 'arb.h'), flint]
endif
shared_libraries = [
  cc.find_library('mpfi', has_headers: 'mpfi.h'),
  dependency('mpfr'),
  dependency('gmp'),
  dependency('libutf8proc'),
  dependency('jansson'),
  dependency('libmd'),
  cc.find_library('m'),
  dependency('threads'),
]
shared_libraries += flint

# Our libraries take only the headers, so that each program chooses how it is linked.
headers = []
foreach library : shared_libraries
  headers += library.partial_dependency(compile_args: true, includes: true)
endforeach

# Each folder lists its own sources, and uses only the folders before it.
foreach folder : ['checker', 'text', 'fast', 'search', 'formats', 'driver', 'api', 'cli']
  subdir('prover' / folder)
endforeach

trusted_library = static_library('enclose-trusted', checker_sources,
  include_directories: includes, dependencies: headers)
checker_library = static_library('enclose-checker',
    text_sources, thread_sources, listing_sources, checking_sources, checker_command_sources,
  c_args: version_argument,
  include_directories: includes, dependencies: headers, link_with: trusted_library)
prover_library = static_library('enclose-prover',
  search_sources, smt_sources, latex_sources, proving_sources, prover_command_sources,
  writer_sources, report_sources, export_sources,
  c_args: version_argument,
  include_directories: includes, dependencies: headers,
  link_with: [checker_library, binary64_library])

# Loading shared libraries takes longer than a small proof.
other_archives = ['-l:libmpfi.a', '-l:libmpfr.a', '-l:libutf8proc.a', '-l:libjansson.a',
                  '-l:libmd.a']
archives = [flint_archives, other_archives, '-l:libgmp.a']
static_arguments = ['-static', '-pthread', archives, '-lm']
links_statically = get_option('b_sanitize') == 'none' and cc.links('int main(void) { return 0; }',
  args: static_arguments, name: 'static archives')
has_some_archives = get_option('b_sanitize') == 'none' and cc.links('int main(void) { return 0; }',
  args: ['-Wl,--exclude-libs,ALL', other_archives], name: 'archives of all but FLINT and GMP')
static = get_option('static').require(links_statically,
  error_message: 'it needs the archive of every library, and no sanitizer')
if static.allowed()
  program_libraries = [headers, declare_dependency(link_args: static_arguments)]
  # MPI must be shared, but MPFR is faster from its archive.
  rank_libraries = [headers, declare_dependency(link_args: [archives, '-pthread', '-lm'])]
elif has_some_archives and not get_option('static').disabled()
  # Without an archive of FLINT, these still come from theirs, and stay private to the program.
  # MPFR's short operations then take half the time.
  program_libraries = [headers, declare_dependency(dependencies: flint,
    link_args: ['-Wl,--exclude-libs,ALL', other_archives, '-lgmp', '-pthread', '-lm'])]
  rank_libraries = program_libraries
else
  rank_libraries = shared_libraries
  program_libraries = shared_libraries
endif

enclose = executable('enclose', enclose_main, launch_source,
  include_directories: includes, dependencies: program_libraries, link_with: prover_library,
  install: true)
enclose_check = executable('enclose-check', enclose_check_main, launch_source,
  include_directories: includes, dependencies: program_libraries, link_with: checker_library,
  install: true)

# It takes every object of the trusted folder and no other, so it links only if that stands alone.
minimal_checker = executable('enclose-check-minimal', minimal_checker_main,
  include_directories: includes, dependencies: program_libraries, link_whole: trusted_library)

# Under mpirun, each program gives way to its copy here.
mpi = dependency('ompi-c', required: get_option('mpi'))
rank_programs = []
if mpi.found()
  cluster_library = static_library('enclose-cluster', mpi_sources, mpi_launch_source,
    include_directories: includes, dependencies: [headers, mpi.as_system()])
  foreach name, parts : {'enclose-mpi': [enclose_main, prover_library],
                         'enclose-check-mpi': [enclose_check_main, checker_library]}
    rank_programs += executable(name, parts[0],
      include_directories: includes, dependencies: [rank_libraries, mpi],
      link_whole: cluster_library, link_with: parts[1], install: true)
  endforeach
endif

# It takes from the archives only the objects that it calls, so the commands stay out.
libenclose = shared_library('enclose', library_sources,
  c_args: version_argument,
  include_directories: includes, dependencies: shared_libraries, link_with: prover_library,
  link_args: '-Wl,--version-script=' + meson.project_source_root() / library_exports,
  link_depends: library_exports,
  version: meson.project_version(), install: true)
install_headers(library_header)
import('pkgconfig').generate(name: 'enclose', libraries: ['-L${libdir}', '-lenclose'],
  description: 'Proves numerical claims, and checks their certificates')

install_man('docs/man/enclose.1', 'docs/man/enclose-check.1', 'docs/man/enclose.3')
completions = get_option('datadir') / 'bash-completion' / 'completions'
foreach program : ['enclose', 'enclose-check']
  install_data('docs/completion.bash', rename: program, install_dir: completions)
endforeach
install_subdir('docs', exclude_directories: 'man', exclude_files: 'completion.bash',
  strip_directory: true, install_dir: get_option('datadir') / 'doc' / 'enclose')

subdir('tests')
