//! Answers and refusals as HTTP responses.

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use effortcast_core::{Details, Error, ErrorKind};
use effortcast_jobs::{Answer, Format};
use effortcast_report::render::html_body;
use effortcast_workspace::Fault;
use serde::{Deserialize, Serialize};
use tokio::sync::TryAcquireError;
use utoipa::{IntoParams, ToSchema};

pub(crate) type Reply<T> = Result<T, Refusal>;

/// Why there is no result, and what to do.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    help: String,
    /// Absent where the request itself was at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<ErrorKind>,
    #[serde(flatten)]
    details: Box<Details>,
}

impl Refusal {
    pub(crate) fn new(
        status: StatusCode,
        error: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self {
            status,
            error: error.into(),
            help: help.into(),
            kind: None,
            details: Box::default(),
        }
    }

    pub(crate) fn too_large() -> Self {
        let problem = format!(
            "that is too large: a file may have {} MB, and any other request 2 MB",
            crate::limits::UPLOAD_BYTES >> 20
        );
        Self::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            problem,
            "export fewer columns, or use the command line",
        )
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = if error.kind() == ErrorKind::Usage {
            StatusCode::BAD_REQUEST
        } else {
            StatusCode::UNPROCESSABLE_ENTITY
        };
        Self {
            kind: Some(error.kind()),
            details: Box::new(error.details().clone()),
            ..Self::new(status, error.to_string(), error.help().unwrap_or_default())
        }
    }
}

impl From<TryAcquireError> for Refusal {
    fn from(_: TryAcquireError) -> Self {
        Self::new(
            StatusCode::TOO_MANY_REQUESTS,
            "too much is waiting to be done",
            "wait a moment, or cancel a study",
        )
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Missing(_) => Self::new(
                StatusCode::NOT_FOUND,
                fault.to_string(),
                "it may have been deleted",
            ),
            Fault::Changed => Self::new(
                StatusCode::CONFLICT,
                fault.to_string(),
                "look at them again, and then repeat that",
            ),
            Fault::Refused(error) if error.kind() == ErrorKind::Access => Self {
                status: StatusCode::INSUFFICIENT_STORAGE,
                ..error.into()
            },
            Fault::Refused(error) => error.into(),
        }
    }
}

/// The form of an answer.
#[derive(Clone, Copy, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Form {
    /// json (the default, and the command line's), html, xlsx, csv, markdown, tex or table
    #[param(value_type = Option<String>)]
    format: Option<Format>,
    /// With html, only the report, to place in another page
    #[serde(default)]
    fragment: bool,
}

impl Form {
    pub(crate) fn of(self, answer: &Answer) -> Result<Response, Error> {
        let format = self.format.unwrap_or(Format::Json);
        let kind = match format {
            Format::Json => "application/json",
            Format::Html => "text/html; charset=utf-8",
            Format::Csv => "text/csv; charset=utf-8",
            Format::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            Format::Table | Format::Markdown | Format::Tex => "text/plain; charset=utf-8",
        };
        let bytes = if self.fragment && format == Format::Html {
            html_body(&answer.document()).into()
        } else {
            answer.file(format)?
        };
        Ok(([(CONTENT_TYPE, kind)], bytes).into_response())
    }
}
