//! A 1541 disk image, `.d64`.

/// Each file is a chain of sectors, whose first two bytes name the next.
pub fn disk_files(image: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    const DIRECTORY: (u8, u8) = (18, 1);
    const MOST_SECTORS: usize = 802;
    let sectors_on = |track: u8| [21, 19, 18, 17][[18, 25, 31].iter().filter(|&&zone| track >= zone).count()];
    let sector = move |(track, sector): (u8, u8)| {
        let index = (1..track).map(sectors_on).sum::<usize>() + usize::from(sector);
        image.as_chunks::<256>().0.get(index).filter(|_| track > 0)
    };
    let chain =
        move |first, most| std::iter::successors(sector(first), move |data| sector((data[0], data[1]))).take(most);
    let entries = chain(DIRECTORY, 19).flat_map(|sector| sector.as_chunks::<32>().0);
    entries.map(move |entry| chain((entry[3], entry[4]), MOST_SECTORS).flat_map(|data| &data[2..]).copied().collect())
}
