//! A text file, however it was saved.

use super::Origin;

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    name: String,
    /// Every line ends in a plain line feed, and the no-break spaces that come with pasted text are plain spaces.
    body: String,
    line_starts: Vec<usize>,
}

impl Text {
    pub fn decode(name: impl ToString, bytes: &[u8]) -> Self {
        let (body, ..) = encoding_rs::UTF_8.decode(bytes);
        let body = body.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ");
        let breaks = body.match_indices('\n').map(|(index, _)| index + 1);
        Self { name: name.to_string(), line_starts: std::iter::once(0).chain(breaks).collect(), body }
    }

    pub fn body(&self) -> &str {
        &self.body
    }

    pub fn whole(&self) -> Origin {
        Origin::file(&self.name)
    }

    /// Where `part`, a slice of the body, begins.
    pub fn origin_of(&self, part: &str) -> Origin {
        self.origin_at(self.offset_of(part))
    }

    /// Both are counted from 1, and the column in characters.
    pub fn origin_at_line(&self, line: usize, column: usize) -> Origin {
        let start = self.line_starts.get(line.saturating_sub(1)).copied().unwrap_or(self.body.len());
        let before = self.body[start..].chars().take(column.saturating_sub(1)).take_while(|&c| c != '\n');
        self.origin_at(start + before.map(char::len_utf8).sum::<usize>())
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr().saturating_sub(self.body.as_ptr().addr())
    }

    pub fn origin_at(&self, offset: usize) -> Origin {
        let offset = self.body.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let end = self.line_starts.get(line).map_or(self.body.len(), |next| next - 1);
        Origin::within(&self.name, line, &self.body[self.line_starts[line - 1]..offset], &self.body[offset..end])
    }
}
