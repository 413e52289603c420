//! The names of files: what they promise, and those that come from users' text.

use std::path::Path;

use crate::sources::input::Compression;

/// A file's extension in lower case. That of a compression is passed over.
pub(crate) fn extension(path: &Path) -> Option<String> {
    let name = path.file_name().filter(|_| !path.is_dir())?.to_string_lossy().to_ascii_lowercase();
    let (_, extensions) = name.split_once('.')?;
    extensions.rsplit('.').find(|extension| Compression::of_extension(extension).is_none()).map(String::from)
}

/// Text from a file as one part of a path, which cannot leave its folder, hide, or name a Windows device.
pub(crate) fn safe_name(text: &str) -> String {
    let words = text
        .split(|c: char| !c.is_alphanumeric() && !"-_.+".contains(c))
        .map(|word| word.trim_matches('.'))
        .filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    let name = joined[..joined.floor_char_boundary(120)].trim_start_matches('-').trim_matches('.');
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    match stem.as_bytes() {
        [] => "unknown".into(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'] => {
            format!("_{name}")
        }
        _ => name.into(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_leaves_its_folder_hides_or_is_a_device() {
        assert_eq!(
            ["../../up", ".hidden", "-rf", "CON.x", "?"].map(super::safe_name),
            ["up", "hidden", "rf", "_CON.x", "unknown"]
        );
    }
}
