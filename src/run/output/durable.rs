//! Waiting until a file is on the disk.

use std::fs::File;
use std::io;

pub(super) fn sync(file: &File) -> io::Result<()> {
    with_plain_sync(file.sync_all(), file)
}

/// On macOS the standard library asks for `F_FULLFSYNC`, which network shares refuse. They do have `fsync`.
#[cfg(unix)]
fn with_plain_sync(full_sync: io::Result<()>, file: &File) -> io::Result<()> {
    use rustix::io::Errno;
    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL];
    match full_sync.as_ref().err().and_then(Errno::from_io_error) {
        Some(errno) if refusals.contains(&errno) => Ok(rustix::fs::fsync(file)?),
        _ => full_sync,
    }
}

#[cfg(not(unix))]
fn with_plain_sync(full_sync: io::Result<()>, _: &File) -> io::Result<()> {
    full_sync
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn a_refused_sync_is_tried_plainly_and_a_lost_write_stays_an_error() {
        let file = tempfile::tempfile().unwrap();
        assert!(with_plain_sync(Err(Errno::NOTSUP.into()), &file).is_ok());
        assert!(with_plain_sync(Err(Errno::IO.into()), &file).is_err());
    }
}
