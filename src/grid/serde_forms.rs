//! Serde support. Deserializing goes through the constructors, so it validates as they do.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Grid, Path, Pos, Shape};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Shape")]
struct StoredShape {
    rows: usize,
    cols: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct StoredGrid<Cells> {
    rows: usize,
    cols: usize,
    cells: Cells,
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredShape { rows: self.rows(), cols: self.cols() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Shape {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredShape { rows, cols } = StoredShape::deserialize(deserializer)?;
        Self::new(rows, cols).map_err(D::Error::custom)
    }
}

impl<T: Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredGrid { rows: self.shape.rows(), cols: self.shape.cols(), cells: &self.cells }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredGrid { rows, cols, cells } = StoredGrid::deserialize(deserializer)?;
        Shape::new(rows, cols).and_then(|shape| Self::from_vec(shape, cells)).map_err(D::Error::custom)
    }
}

impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self[..].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Path {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::<Pos>::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("the path is empty"))
    }
}
