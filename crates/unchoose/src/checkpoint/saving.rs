//! Saving finished pieces while the work goes on.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::Control;
use crate::engine::threads::{self, lock};

const SAVE_EVERY: Duration = Duration::from_secs(1);

/// Runs `work`, which hands over each piece that it finishes. `save` is given the new ones every
/// second, and once more at the end, also when the work fails. If saving fails, it stops the work.
pub(crate) fn save_while<T: Send, E: Send>(
    control: &Control,
    mut save: impl FnMut(Vec<T>) -> Result<(), E> + Send,
    work: impl FnOnce(&Control, &(dyn Fn(T) + Sync)) -> Result<(), E>,
) -> Result<(), E> {
    let fresh = Mutex::new(Vec::new());
    let control = &control.child();
    let mut save_fresh = || {
        let finished = std::mem::take(&mut *lock(&fresh));
        save(finished)
    };
    let worked = thread::scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        let save_fresh = &mut save_fresh;
        let saver = scope.spawn(move || {
            let _stopping = threads::OnDrop(|| control.cancel());
            while ended.recv_timeout(SAVE_EVERY) == Err(RecvTimeoutError::Timeout) {
                save_fresh()?;
            }
            Ok(())
        });
        let worked = work(control, &|piece| lock(&fresh).push(piece));
        drop(running);
        threads::join(vec![saver]).remove(0).map(|()| worked)
    })?;
    save_fresh().and(worked)
}
