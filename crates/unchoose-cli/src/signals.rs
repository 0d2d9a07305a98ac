//! SIGINT and SIGTERM. They are caught so that work can be saved, and then they end the process
//! after all.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub fn catch() -> std::io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, RECEIVED.clone(), signal as usize)?;
    }
    Ok(())
}

/// The signal that interrupted this process, if one did.
pub fn received() -> Option<i32> {
    Some(RECEIVED.load(Relaxed) as i32).filter(|&signal| signal != 0)
}

/// Ends the process by the signal that it has received, or else with `code`.
pub fn exit(code: u8) -> ! {
    let Some(signal) = received() else {
        std::process::exit(code.into())
    };
    // A shell ends its loop only if the signal itself has ended the command. Windows would report
    // code 3.
    if cfg!(unix) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    std::process::exit(128 + signal)
}
