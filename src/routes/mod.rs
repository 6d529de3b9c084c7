//! The JSON routes that `docs/server.md` describes: a path and a [`Request`] go in, and JSON or a [`Fault`] comes out.
//!
//! Nothing here knows how a request travels, or starts a thread. That is up to the host, such as `src/server/`
//! or the static site.

mod cops;
mod drill;
mod fault;
mod graph;
mod lines;
mod premove;
mod request;
mod scan;
mod shelf;
#[cfg(test)]
mod tests;

use serde_json::Value;

pub(crate) use fault::{Code, Fault};
pub(crate) use lines::{BETWEEN_REPORTS, last_line, progress_line, queue_line};
pub(crate) use request::{MOST_BYTES, Permit, Request};
pub(crate) use shelf::Shelf;

/// How long a route's work may take, by which a host decides how many run at once.
#[derive(Clone, Copy)]
pub(crate) enum Weight {
    Quick,
    Check,
    Solve,
}

pub(crate) struct Route {
    pub(crate) path: &'static str,
    pub(crate) weight: Weight,
    work: fn(&Request<'_>) -> Result<Value, Fault>,
}

pub(crate) static ALL: &[Route] = &[
    Route { path: "/api/v1/premove/position", weight: Weight::Quick, work: premove::position },
    Route { path: "/api/v1/premove/solve", weight: Weight::Solve, work: premove::solve },
    Route { path: "/api/v1/premove/plan", weight: Weight::Solve, work: premove::plan },
    Route { path: "/api/v1/premove/check", weight: Weight::Check, work: premove::check },
    Route { path: "/api/v1/premove/safe", weight: Weight::Check, work: premove::safe },
    Route { path: "/api/v1/premove/scan", weight: Weight::Solve, work: scan::scan },
    Route { path: "/api/v1/premove/defend", weight: Weight::Quick, work: premove::defend },
    Route { path: "/api/v1/premove/preview", weight: Weight::Quick, work: premove::preview },
    Route { path: "/api/v1/premove/drill", weight: Weight::Solve, work: drill::draw },
    Route { path: "/api/v1/premove/resist", weight: Weight::Check, work: premove::resist },
    Route { path: "/api/v1/graph/info", weight: Weight::Quick, work: graph::info },
    Route { path: "/api/v1/cops/solve", weight: Weight::Solve, work: cops::solve },
    Route { path: "/api/v1/cops/turn", weight: Weight::Quick, work: cops::turn },
    Route { path: "/api/v1/cops/evade", weight: Weight::Quick, work: cops::evade },
];

/// Does the work of the route at `path`, on the caller's thread and the budget's.
pub(crate) fn answer(path: &str, request: &Request<'_>) -> Result<Value, Fault> {
    let route = ALL.iter().find(|route| route.path == path).ok_or_else(Fault::not_found)?;
    (route.work)(request)
}
