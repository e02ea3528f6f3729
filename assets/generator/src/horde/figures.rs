//! The hero and the zombies, who face right. A typed body bobs over legs that are drawn in mid-step.

use crate::palette::*;
use crate::pixels::Pixels;
use crate::sheet::Sheet;

struct Figure {
    name: &'static str,
    body: &'static str,
    /// The colours of its near leg, its far leg and its feet.
    legs: [Color; 3],
    leg_width: i32,
    /// The milliseconds of one frame of its walk.
    pace: u32,
}

const FIGURES: [Figure; 5] = [
    Figure {
        name: "hero",
        body: "...oooo... ..oyyyoo.. ..oooooooo ..btttt... ..btktk... ...tttt...
               .bURRRRU.. bBUURUUU.. bBUUUUUU.. .bUUUUUu.. ..uyuuuu..",
        legs: [SLATE, DUSK, RUST],
        leg_width: 2,
        pace: 75,
    },
    Figure {
        name: "walker",
        body: "...FlFl... ..Fllllll. ..FlRllRl. ..Fllllll. ...Flkwk.. ..gFFll...
               .sggggllll .sgggFF..l .sgrgggFFF .ssggrg..F ..s.ss....",
        legs: [NAVY, DUSK, MOSS],
        leg_width: 2,
        pace: 140,
    },
    Figure {
        name: "runner",
        body: ".....rr... ....riiii. ....iiyiy. ..RRiiiii. .RRRRikwk. iRRRRRi...
               i.rRRRiii. ..rrRr...i",
        legs: [PINK, VIOLET, BLOOD],
        leg_width: 1,
        pace: 60,
    },
    Figure {
        name: "brute",
        body: "......w......w...... .....wmPPPPPPmw..... ...pPPPPiiPPPPPp.... ..pPPiPPPPPmmmmmP...
               .pPPiPPPPPmmymmymP.. .pPPPPPPPPmmmmmmmPP. pPPPpPPPPPgmkwkwgPPp pPPPpPPPPPPggggPpPPp
               pPPPppPPrPPPPPPPpPPp pPPPp.pPrrPPPPPp.PPp .mmmm.pPPrPPPPPp.mmm mmmmg.ppPPPPPPpp.mmg
               gmmgg.bbbbybbbbb.ggg .ggg..bBBBBBBBBb....",
        legs: [VIOLET, PLUM, BARK],
        leg_width: 4,
        pace: 190,
    },
    Figure {
        name: "spitter",
        body: "..LL........ .LwLL.fFFF.. .LLLlfFFFFF. LLlLLfFyFyF. LwLllfFFFFF. lLLlFfFkLLk.
               .llFFFfFLL.. ..fFFFFFfL.. ..fFLLFFF... ..fFFFFf.F.. ...ffff.....",
        legs: [MOSS, PINE, PINE],
        leg_width: 2,
        pace: 120,
    },
];

const LEG: i32 = 4;
/// Through a step: how far a foot is ahead, and how far off the ground.
const STEP: [(i32, i32); 6] = [(2, 0), (0, 0), (-1, 0), (-2, 1), (0, 2), (1, 1)];

impl Figure {
    /// Each foot is placed as in [`STEP`], and the body sinks by `bob`.
    fn posed(&self, [near, far]: [(i32, i32); 2], bob: i32) -> Pixels {
        let body = Pixels::typed(self.body);
        let (middle, hip, wide) = (body.width() / 2, body.height(), self.leg_width);
        let mut figure = Pixels::new(body.width(), hip + LEG);
        for ((ahead, lift), left, color) in
            [(far, middle, self.legs[1]), (near, middle - wide - 1, self.legs[0])]
        {
            for row in 0..LEG - lift {
                let is_foot = row == LEG - lift - 1;
                let place = [
                    left + ahead * (row + 1) / (LEG - lift),
                    hip + row,
                    wide + i32::from(is_foot),
                    1,
                ];
                figure = figure.with_box(place, if is_foot { self.legs[2] } else { color });
            }
        }
        figure.with(&body, 0, bob).outlined(INK)
    }
}

/// On its shadow, sunk some way into the ground.
fn standing(figure: &Pixels, sunk: i32) -> Pixels {
    let (width, height) = (figure.width(), figure.height());
    let above = Pixels::new(width, height).with(figure, 0, sunk);
    let shadow = Pixels::oval(width - 2, 5, INK);
    Pixels::new(width, height + 2).with(&shadow, 1, height - 3).with(&above, 0, 0)
}

pub fn add(sheet: &mut Sheet) {
    for figure in &FIGURES {
        let tag = |what: &str| format!("{} {what}", figure.name);
        let step = |at: usize| {
            figure.posed([STEP[at], STEP[(at + 3) % 6]], i32::from(at.is_multiple_of(3)))
        };
        let still = |bob| figure.posed([(0, 0); 2], bob);
        let (width, height) = (still(0).width(), still(0).height());
        sheet.tag(&tag("walk"), figure.pace, (0..6).map(|at| standing(&step(at), 0)));
        sheet.tag(&tag("idle"), 400, [0, 1].map(|bob| standing(&still(bob), 0)));
        sheet.still(&tag("flash"), standing(&still(1).silhouette(BONE), 0));
        sheet.tag(
            &tag("rise"),
            100,
            [5, 4, 3, 2, 1].map(|at| standing(&still(0), height * at / 6)),
        );
        let fallen = |fifths: i32| {
            let flat = still(1).resized(width, height * fifths / 5);
            let flat = if fifths == 5 { flat.silhouette(BONE) } else { flat };
            standing(&Pixels::new(width, height).with(&flat, 0, height - flat.height()), 0)
        };
        sheet.tag(&tag("fall"), 60, [5, 4, 3, 2, 1].map(fallen));
    }
}
