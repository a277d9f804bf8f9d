//! Links every image with `image.x`.

fn main() {
    println!("cargo::rerun-if-changed=image.x");
    println!("cargo::rustc-link-arg=-T{}/image.x", env!("CARGO_MANIFEST_DIR"));
    // Keeps the ELF's own headers out of the segments that get flashed.
    println!("cargo::rustc-link-arg=--nmagic");
}
