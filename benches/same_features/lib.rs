//! Has no code. Its manifest turns on the features that the client and the tests turn on in the
//! libraries under the kernels. A build that selects it then shares those kernels with `make test`,
//! which saves minutes. If the list falls behind, they are only compiled again.
