// The build defines these.

declare const STORIES: import("./content.js").Story[];
declare const POLICIES: import("./content.js").PolicySummary[];
