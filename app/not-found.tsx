import NotFound from "./(app)/not-found";

/** For an address that no page has. It stands outside the shell, which reads the database. */
export default function UnknownAddress() {
  return (
    <main>
      <NotFound />
    </main>
  );
}
