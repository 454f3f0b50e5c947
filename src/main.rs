#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    serried::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {
    serried::ui::open(serried::books::SHELF, serried::ui::Launch::from_address(serried::books::SHELF));
}
