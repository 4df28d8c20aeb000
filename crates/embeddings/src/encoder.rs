//! A BERT encoder that gives each text one vector. Its products are taken in 8-bit integers.

use std::ops::Range;
use std::path::Path;

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::NdTensorView;
use rten_vecmath::{Gelu, MinMax, Softmax};

use crate::Error;
use crate::convert::LAYERS;
use crate::file::TensorFile;
use crate::tokenizer::{MOST_TOKENS, Tokenizer};
use crate::vector::{Vector, WIDTH, dot, unit};

const HEAD_WIDTH: usize = 32;
const INNER_WIDTH: usize = 1536;

type Gemm = GemmExecutor<u8, i8, i32>;

pub struct Encoder {
    /// The table of tokens is nine tenths of the model, and is read a row at a time.
    file: TensorFile,
    tokenizer: Tokenizer,
    token_scales: Vec<f32>,
    positions: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

struct Layer {
    query: Dense,
    key: Dense,
    value: Dense,
    mix: Dense,
    mixed: Norm,
    widen: Dense,
    narrow: Dense,
    narrowed: Norm,
}

impl Encoder {
    pub fn load(path: &Path) -> Result<Self, Error> {
        let file = TensorFile::open(path)?;
        let tokenizer = Tokenizer::read(&file)?;
        let adapted = TensorFile::open(&crate::adapter::adapted_path(path)).map_err(|_| Error::Unprepared)?;
        let layer = |layer: usize| {
            let dense =
                |name: &str, inputs, outputs| Dense::read(&file, &adapted, &format!("{layer}.{name}"), inputs, outputs);
            Ok(Layer {
                query: dense("query", WIDTH, WIDTH)?,
                key: dense("key", WIDTH, WIDTH)?,
                value: dense("value", WIDTH, WIDTH)?,
                mix: dense("mix", WIDTH, WIDTH)?,
                mixed: Norm::read(&file, &format!("{layer}.mixed"))?,
                widen: dense("widen", WIDTH, INNER_WIDTH)?,
                narrow: dense("narrow", INNER_WIDTH, WIDTH)?,
                narrowed: Norm::read(&file, &format!("{layer}.narrowed"))?,
            })
        };
        Ok(Self {
            token_scales: file.floats("tokens.scales", tokenizer.len())?,
            positions: file.floats("positions", MOST_TOKENS * WIDTH)?,
            norm: Norm::read(&file, "norm")?,
            layers: (0..LAYERS).map(layer).collect::<Result<_, Error>>()?,
            tokenizer,
            file,
        })
    }

    /// A text gets the same vector whatever it is batched with.
    pub fn encode(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Vector>, Error> {
        let (mut states, mut spans) = (Vec::new(), Vec::new());
        for text in texts {
            let start = states.len() / WIDTH;
            self.look_up(text.as_ref(), &mut states)?;
            spans.push(start..states.len() / WIDTH);
        }
        self.norm.apply(&mut states);
        for (depth, layer) in self.layers.iter().enumerate() {
            states = layer.apply(states, &spans, depth + 1 == LAYERS);
        }
        Ok(states.as_chunks().0.iter().copied().map(unit).collect())
    }

    fn look_up(&self, text: &str, states: &mut Vec<f32>) -> Result<(), Error> {
        let mut row = [0; WIDTH];
        for (token, position) in self.tokenizer.tokens(text).into_iter().zip(self.positions.chunks(WIDTH)) {
            self.file.row("tokens", token, &mut row)?;
            let scale = self.token_scales[token];
            states.extend(row.iter().zip(position).map(|(&byte, position)| scale * f32::from(byte as i8) + position));
        }
        Ok(())
    }
}

impl Layer {
    /// A text's vector is the state of its first token, so the last layer works out no other.
    fn apply(&self, mut states: Vec<f32>, spans: &[Range<usize>], is_last: bool) -> Vec<f32> {
        let mut input = Rounded::new(&states, WIDTH);
        let (keys, values) = (self.key.apply(&input), self.value.apply(&input));
        if is_last {
            states = spans.iter().flat_map(|span| &states[span.start * WIDTH..][..WIDTH]).copied().collect();
            input = Rounded::new(&states, WIDTH);
        }
        let mut queries = self.query.apply(&input);
        let own_spans = spans.iter().flat_map(|span| std::iter::repeat_n(span, if is_last { 1 } else { span.len() }));
        for (query, span) in queries.chunks_mut(WIDTH).zip(own_spans) {
            let span = span.start * WIDTH..span.end * WIDTH;
            attend(query, &keys[span.clone()], &values[span]);
        }
        add(&mut states, &self.mix.apply(&Rounded::new(&queries, WIDTH)));
        self.mixed.apply(&mut states);

        let mut inner = self.widen.apply(&Rounded::new(&states, WIDTH));
        Gelu {}.map_mut(&mut inner);
        add(&mut states, &self.narrow.apply(&Rounded::new(&inner, INNER_WIDTH)));
        self.narrowed.apply(&mut states);
        states
    }
}

/// Replaces one token's query with what it attends to.
fn attend(query: &mut [f32], keys: &[f32], values: &[f32]) {
    let mut shares = [0.0; MOST_TOKENS];
    let shares = &mut shares[..keys.len() / WIDTH];
    for (head, query) in query.as_chunks_mut::<HEAD_WIDTH>().0.iter_mut().enumerate() {
        let part = head * HEAD_WIDTH..(head + 1) * HEAD_WIDTH;
        for (share, key) in shares.iter_mut().zip(keys.chunks(WIDTH)) {
            *share = dot(query, &key[part.clone()]) / (HEAD_WIDTH as f32).sqrt();
        }
        Softmax::new_mut(shares).dispatch();
        query.fill(0.0);
        for (share, value) in shares.iter().zip(values.chunks(WIDTH)) {
            for (sum, value) in query.iter_mut().zip(&value[part.clone()]) {
                *sum += share * value;
            }
        }
    }
}

fn add(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

/// Rows as bytes. Each has its own range, so that no text affects another.
struct Rounded {
    bytes: Vec<u8>,
    /// By row: the value of byte 0, and the step from one byte to the next.
    ranges: Vec<(f32, f32)>,
}

impl Rounded {
    fn new(floats: &[f32], width: usize) -> Self {
        // Adding 2^23 leaves the rounded number in the low bits, in a form that compiles to vector code.
        const ROUNDER: f32 = 8_388_608.0;
        let mut rounded = Self { bytes: Vec::with_capacity(floats.len()), ranges: Vec::new() };
        for row in floats.chunks(width) {
            let (least, most) = MinMax::new(row).dispatch();
            let step = (most - least).max(f32::EPSILON) / 255.0;
            let per_step = step.recip();
            rounded.bytes.extend(row.iter().map(|float| ((float - least) * per_step + ROUNDER).to_bits() as u8));
            rounded.ranges.push((least, step));
        }
        rounded
    }
}

struct Dense {
    weights: PackedBMatrix<i8>,
    inputs: usize,
    /// These three are by output.
    scales: Vec<f32>,
    weight_sums: Vec<f32>,
    bias: Vec<f32>,
}

impl Dense {
    fn read(file: &TensorFile, adapted: &TensorFile, name: &str, inputs: usize, outputs: usize) -> Result<Self, Error> {
        let weights = adapted.numbers(name, inputs * outputs, i8::from_le_bytes).map_err(|_| Error::Unprepared)?;
        let sum = |row: &[i8]| row.iter().copied().map(i32::from).sum::<i32>() as f32;
        Ok(Self {
            weights: Gemm::new().prepack_b(NdTensorView::from_data([outputs, inputs], &weights[..]).transposed()),
            inputs,
            scales: adapted.floats(&format!("{name}.scales"), outputs).map_err(|_| Error::Unprepared)?,
            weight_sums: weights.chunks(inputs).map(sum).collect(),
            bias: file.floats(&format!("{name}.bias"), outputs)?,
        })
    }

    fn apply(&self, input: &Rounded) -> Vec<f32> {
        let rows = NdTensorView::from_data([input.ranges.len(), self.inputs], &input.bytes[..]);
        let mut products = vec![0; input.ranges.len() * self.bias.len()];
        Gemm::new()
            .gemm(&mut products, GemmInputA::Unpacked(rows), GemmInputB::Packed(&self.weights), GemmOptions::default())
            .expect("the sizes were checked when the model was read");
        let mut outputs = Vec::with_capacity(products.len());
        for (row, &(least, step)) in products.chunks(self.bias.len()).zip(&input.ranges) {
            let parts = row.iter().zip(&self.weight_sums).zip(&self.scales).zip(&self.bias);
            outputs.extend(
                parts.map(|(((&product, sum), scale), bias)| scale * (step * product as f32 + least * sum) + bias),
            );
        }
        outputs
    }
}

struct Norm {
    scales: Vec<f32>,
    bias: Vec<f32>,
}

impl Norm {
    fn read(file: &TensorFile, name: &str) -> Result<Self, Error> {
        Ok(Self { scales: file.floats(name, WIDTH)?, bias: file.floats(&format!("{name}.bias"), WIDTH)? })
    }

    fn apply(&self, states: &mut [f32]) {
        for state in states.chunks_mut(WIDTH) {
            let mean = dot(state, &[1.0; WIDTH]) / WIDTH as f32;
            for value in state.iter_mut() {
                *value -= mean;
            }
            let per_spread = (dot(state, state) / WIDTH as f32 + 1e-12).sqrt().recip();
            for ((value, scale), bias) in state.iter_mut().zip(&self.scales).zip(&self.bias) {
                *value = *value * per_spread * scale + bias;
            }
        }
    }
}
