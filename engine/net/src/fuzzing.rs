//! What `make fuzz` builds in: datagrams that stay in memory, and damage to what they carry.
//!
//! Encryption would refuse any changed datagram, so the layers inside it are damaged once opened.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::net::SocketAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Where bytes are damaged on their way in.
#[derive(Clone, Copy)]
pub enum Layer {
    /// As it leaves the socket.
    Datagram,
    /// Once it has been decrypted.
    Payload,
    /// Once it has been put together.
    Message,
}

type Damage = Box<dyn FnMut(Layer, &mut Vec<u8>) + Send>;

static DAMAGE: Mutex<Option<Damage>> = Mutex::new(None);
/// What waits at each port, and who sent it.
static PORTS: Mutex<BTreeMap<u16, VecDeque<(SocketAddr, Vec<u8>)>>> = Mutex::new(BTreeMap::new());

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has a function change all that any end receives from now on.
pub fn set_damage(damage: impl FnMut(Layer, &mut Vec<u8>) + Send + 'static) {
    *lock(&DAMAGE) = Some(Box::new(damage));
}

pub(crate) fn damaged(layer: Layer, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    lock(&DAMAGE).iter_mut().for_each(|damage| damage(layer, &mut bytes));
    bytes
}

/// Stands in for the standard library's, and reaches only others of this process.
pub(crate) struct UdpSocket(SocketAddr);

impl UdpSocket {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let mut ports = lock(&PORTS);
        let port = ports.last_key_value().map_or(1, |(port, _)| port + 1);
        ports.insert(port, VecDeque::new());
        Ok(Self((address.ip(), port).into()))
    }

    pub fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.0)
    }

    pub fn send_to(&self, bytes: &[u8], to: SocketAddr) -> io::Result<()> {
        let mut ports = lock(&PORTS);
        let waiting = ports.get_mut(&to.port()).ok_or(io::ErrorKind::ConnectionRefused)?;
        waiting.push_back((self.0, bytes.into()));
        Ok(())
    }

    pub fn recv_from(&self, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let next = lock(&PORTS).get_mut(&self.0.port()).and_then(VecDeque::pop_front);
        let (from, bytes) = next.ok_or(io::ErrorKind::WouldBlock)?;
        let length = io::Read::read(&mut &damaged(Layer::Datagram, &bytes)[..], buffer)?;
        Ok((length, from))
    }
}

impl Drop for UdpSocket {
    fn drop(&mut self) {
        lock(&PORTS).remove(&self.0.port());
    }
}
