//! Tells the tests what this machine offers them, so that one that cannot run shows as ignored.

fn main() {
    for (variable, cfg) in [("ARBITER_CORPUS", "corpus"), ("ARBITER_PEERS", "peers")] {
        println!("cargo::rerun-if-env-changed={variable}");
        println!("cargo::rustc-check-cfg=cfg({cfg})");
        if std::env::var_os(variable).is_some() {
            println!("cargo::rustc-cfg={cfg}");
        }
    }
}
