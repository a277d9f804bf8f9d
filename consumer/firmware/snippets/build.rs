//! Links with the script of `cortex-m-rt`, which reads `memory.x`, or else with the images' own.

fn main() {
    let here = env!("CARGO_MANIFEST_DIR");
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rerun-if-changed=../image.x");
    if cfg!(feature = "cortex-m-rt") {
        println!("cargo::rustc-link-search={here}");
        println!("cargo::rustc-link-arg=-Tlink.x");
    } else {
        println!("cargo::rustc-link-arg=-T{here}/../image.x");
    }
    println!("cargo::rustc-link-arg=--nmagic");
}
