//! Where an image is clear and where it is solid, worked out once.

use crate::rect::Rect;

const CELL_WIDTH: usize = 64;
const CELL_HEIGHT: usize = 16;

#[derive(Clone, Copy)]
pub struct Cover {
    pub is_clear: bool,
    pub is_solid: bool,
}

pub struct Coverage {
    cells: Vec<Cover>,
    columns: usize,
}

impl Coverage {
    pub fn new(pixels: &[u8], size: Rect) -> Self {
        let columns = (size.width as usize).div_ceil(CELL_WIDTH);
        let mut cells = vec![
            Cover { is_clear: true, is_solid: true };
            columns * (size.height as usize).div_ceil(CELL_HEIGHT)
        ];
        for (y, row) in size.rows(size).enumerate() {
            for (cell, run) in cells[y / CELL_HEIGHT * columns..]
                .iter_mut()
                .zip(pixels[row].as_chunks::<4>().0.chunks(CELL_WIDTH))
            {
                cell.is_clear = cell.is_clear && run.iter().all(|it| it[3] == 0);
                cell.is_solid = cell.is_solid && run.iter().all(|it| it[3] == 255);
            }
        }
        Self { cells, columns }
    }

    /// What is surely so of `part`, which lies within the image at `place`.
    pub fn of(&self, place: Rect, part: Rect) -> Cover {
        let (left, top) = ((part.x - place.x) as usize, (part.y - place.y) as usize);
        let columns = left / CELL_WIDTH..(left + part.width as usize).div_ceil(CELL_WIDTH);
        let mut all = Cover { is_clear: true, is_solid: true };
        for row in top / CELL_HEIGHT..(top + part.height as usize).div_ceil(CELL_HEIGHT) {
            for cell in &self.cells[row * self.columns..][columns.clone()] {
                all = Cover {
                    is_clear: all.is_clear & cell.is_clear,
                    is_solid: all.is_solid & cell.is_solid,
                };
            }
        }
        all
    }
}
