//! The macros that GHC and cabal define, and those of GHC's own headers, for this platform.

use std::env::consts;

use super::environment::Environment;
use super::macros::Macro;
use crate::project::Version;

/// Returns GHC's names of this operating system and this architecture.
fn get_platform_names() -> (&'static str, &'static str) {
    let os = match consts::OS {
        "windows" => "mingw32",
        "macos" => "darwin",
        "solaris" | "illumos" => "solaris2",
        os => os,
    };
    (os, if consts::ARCH == "x86" { "i386" } else { consts::ARCH })
}

/// Returns the definitions that every module sees, one on each line.
pub(super) fn format_initial_definitions(environment: &Environment) -> String {
    let ((os, arch), compiler) = (get_platform_names(), environment.compiler);
    let [major, minor, patch, subpatch] = [0, 1, 2, 3].map(|index| compiler.get_number(index));
    let number = u64::from(major) * 100 + u64::from(minor);
    let mut definitions = format!(
        "__GLASGOW_HASKELL__ {number}
        __GLASGOW_HASKELL_FULL_VERSION__ \"{compiler}\"
        __GLASGOW_HASKELL_PATCHLEVEL1__ {patch}
        __GLASGOW_HASKELL_PATCHLEVEL2__ {subpatch}
        MIN_VERSION_GLASGOW_HASKELL(a,b,c,d) ((a)*100+(b)<{number} || (a)*100+(b)=={number} && ((c)<{patch} || (c)=={patch} && (d)<={subpatch}))
        __GLASGOW_HASKELL_TH__ 1
        __IO_MANAGER_MIO__ 1
        __ASSEMBLER__ 1
        __STDC_HOSTED__ 1
        {os}_HOST_OS 1
        {os}_BUILD_OS 1
        {arch}_HOST_ARCH 1
        {arch}_BUILD_ARCH 1\n"
    );
    if cfg!(target_arch = "x86_64") {
        definitions.push_str("__SSE__ 1\n__SSE2__ 1\n");
    }
    if cfg!(windows) {
        definitions.push_str("__IO_MANAGER_WINIO__ 1\n");
    }
    if let Some(component) = &environment.settings.component {
        let (name, version) = (&component.package_name, &component.package_version);
        definitions.push_str(&format!(
            "CURRENT_PACKAGE_VERSION \"{version}\"
            CURRENT_PACKAGE_KEY \"{name}-{version}-inplace\"
            CURRENT_COMPONENT_ID \"{name}-{version}-inplace\"\n"
        ));
    }
    definitions
}

/// Returns the macro `name` if it has the form of a version macro of a package or a tool.
pub(super) fn find_version_macro(name: &str, environment: &Environment) -> Option<Macro> {
    let rest = name.strip_prefix("MIN_").unwrap_or(name);
    let is_comparison = rest.len() < name.len();
    let define = |version: Version| {
        let [x, y, z] = [0, 1, 2].map(|index| version.get_number(index));
        Macro::from_definition(&match is_comparison {
            true => format!("m(a,b,c) ((a)<{x} || (a)=={x} && ((b)<{y} || (b)=={y} && (c)<={z}))"),
            false => format!("m \"{version}\""),
        })
    };
    let describe = |name| format!("the version of `{name}` is not known").into();
    if let Some(tool) = rest.strip_prefix("TOOL_VERSION_") {
        environment.settings.component.as_ref()?;
        let version = (tool == "ghc").then(|| environment.compiler.clone());
        return Some(version.map_or_else(|| Macro::Unknown(describe(tool)), define));
    }
    let package = rest.strip_prefix("VERSION_")?.replace('_', "-");
    match (environment.is_dependency(&package), environment.find_package_version(&package)) {
        (Some(false), _) => None,
        (_, Some(version)) => Some(define(version)),
        (Some(true), None) => Some(Macro::UnknownValue(describe(&package))),
        // `VERSION_MAJOR` and the like are ordinary names.
        (None, None) if !package.contains(char::is_lowercase) => None,
        (None, None) => Some(Macro::Unknown(describe(&package))),
    }
}

/// Whether only the compiler defines `name`, so that a missing header does not.
pub(super) fn is_reserved_name(name: &str) -> bool {
    let is_compiler_name = name.starts_with("__") && name.ends_with("__");
    is_compiler_name || name.ends_with("_HOST_OS") || name.ends_with("_HOST_ARCH")
}

/// Whether `ghcautoconf.h` or `HsBaseConfig.h` can define `name`.
pub(super) fn is_configuration_macro(name: &str) -> bool {
    ["HAVE_", "SIZEOF_", "ALIGNMENT_", "USE_", "HTYPE_", "CONST_"]
        .iter()
        .any(|prefix| name.starts_with(prefix))
}

/// One of GHC's or cabal's own headers.
pub(super) struct BuiltInHeader {
    /// Its definitions, one on each line.
    pub definitions: String,
    /// Whether it has macros that depend on how GHC was configured.
    pub includes_configuration: bool,
}

pub(super) fn find_built_in_header(name: &str) -> Option<BuiltInHeader> {
    let (definitions, includes_configuration) = match name {
        "ghcversion.h" | "cabal_macros.h" => (String::new(), false),
        "ghcplatform.h" => (format_platform_definitions(), false),
        "ghcautoconf.h" => (format_c_definitions(), true),
        "ghcconfig.h" => (format_c_definitions() + &format_platform_definitions(), true),
        "MachDeps.h" => (format_c_definitions() + &format_haskell_size_definitions(), true),
        "HsBaseConfig.h" => (format_c_type_definitions(), true),
        _ => return None,
    };
    Some(BuiltInHeader { definitions, includes_configuration })
}

fn format_platform_definitions() -> String {
    let (os, arch) = get_platform_names();
    let vendor = if cfg!(target_vendor = "apple") { "apple" } else { "unknown" };
    let format_role = |role| {
        format!(
            "{role}_OS \"{os}\"\n{role}_ARCH \"{arch}\"\n{role}_VENDOR \"{vendor}\"
            {vendor}_{role}_VENDOR 1\n{arch}_{vendor}_{os}_{role} 1\n"
        )
    };
    ["HOST", "BUILD"].map(format_role).concat()
}

/// Defines `SIZEOF_T` and `ALIGNMENT_T` for each of the space-separated `names`, as those of `T`.
fn format_layout<T>(names: &str) -> String {
    let (size, alignment) = (size_of::<T>(), align_of::<T>());
    let format_name = |name| format!("SIZEOF_{name} {size}\nALIGNMENT_{name} {alignment}\n");
    names.split(' ').map(format_name).collect()
}

fn format_c_definitions() -> String {
    [
        format_layout::<u8>("CHAR UNSIGNED_CHAR INT8_T UINT8_T"),
        format_layout::<u16>("SHORT UNSIGNED_SHORT INT16_T UINT16_T"),
        format_layout::<u32>("INT UNSIGNED_INT INT32_T UINT32_T FLOAT"),
        format_layout::<u64>("LONG_LONG UNSIGNED_LONG_LONG INT64_T UINT64_T DOUBLE"),
        format_layout::<std::ffi::c_long>("LONG UNSIGNED_LONG"),
        format_layout::<usize>("VOID_P"),
        String::from(if cfg!(target_endian = "big") { "WORDS_BIGENDIAN 1\n" } else { "" }),
    ]
    .concat()
}

/// Defines the Haskell representations of the C types, which are modelled for x86-64 Linux only.
fn format_c_type_definitions() -> String {
    let representations = [
        ("Int8", "CHAR SIGNED_CHAR"),
        ("Int16", "SHORT"),
        ("Int32", "INT CLOCKID_T KEY_T PID_T SIG_ATOMIC_T WCHAR_T"),
        ("Int64", "LONG LONG_LONG INTMAX_T INTPTR_T PTRDIFF_T SSIZE_T OFF_T"),
        ("Int64", "BLKCNT_T BLKSIZE_T CLOCK_T SUSECONDS_T TIME_T"),
        ("Word8", "UNSIGNED_CHAR BOOL CC_T"),
        ("Word16", "UNSIGNED_SHORT"),
        ("Word32", "UNSIGNED_INT GID_T ID_T UID_T MODE_T SOCKLEN_T SPEED_T TCFLAG_T USECONDS_T"),
        ("Word64", "UNSIGNED_LONG UNSIGNED_LONG_LONG UINTMAX_T UINTPTR_T SIZE_T"),
        ("Word64", "DEV_T FSBLKCNT_T FSFILCNT_T INO_T NFDS_T NLINK_T RLIM_T"),
        ("Float", "FLOAT"),
        ("Double", "DOUBLE"),
        ("CUIntPtr", "TIMER_T"),
    ];
    let is_modelled = cfg!(all(target_os = "linux", target_arch = "x86_64"));
    let definitions = representations
        .iter()
        .filter(|_| is_modelled)
        .flat_map(|(ty, names)| names.split(' ').map(move |name| format!("HTYPE_{name} {ty}\n")));
    definitions.collect()
}

fn format_haskell_size_definitions() -> String {
    let (bits, tag_bits) = (usize::BITS, size_of::<usize>().ilog2());
    [
        format_layout::<u8>("INT8 WORD8"),
        format_layout::<u16>("INT16 WORD16"),
        format_layout::<u32>("INT32 WORD32 HSCHAR HSFLOAT"),
        format_layout::<u64>("INT64 WORD64 HSDOUBLE"),
        format_layout::<usize>("HSINT HSWORD HSPTR HSFUNPTR HSSTABLEPTR"),
        format!("WORD_SIZE_IN_BITS {bits}\nWORD_SIZE_IN_BITS_FLOAT {bits}.0\n"),
        format!("TAG_BITS {tag_bits}\nTAG_MASK ((1 << TAG_BITS) - 1)\n"),
    ]
    .concat()
}
