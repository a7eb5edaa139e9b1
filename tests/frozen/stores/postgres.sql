--
-- PostgreSQL database dump
--

-- Dumped from database version 15.20 (Debian 15.20-0+deb12u1)
-- Dumped by pg_dump version 15.20 (Debian 15.20-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: savelore_format; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.savelore_format (
    version integer NOT NULL
);

--
-- Name: savelore_leases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.savelore_leases (
    space text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    holder bytea NOT NULL,
    ends_at timestamp with time zone NOT NULL
);

--
-- Name: savelore_roots; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.savelore_roots (
    space text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    copy text NOT NULL COLLATE pg_catalog."C",
    root text NOT NULL COLLATE pg_catalog."C",
    data bytea NOT NULL
);

--
-- Name: savelore_saves; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.savelore_saves (
    space text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    copy text NOT NULL COLLATE pg_catalog."C",
    commit_id bytea NOT NULL,
    saved_at bigint NOT NULL,
    group_name text NOT NULL
);

--
-- Data for Name: savelore_format; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.savelore_format (version) FROM stdin;
1
\.

--
-- Data for Name: savelore_leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.savelore_leases (space, owner, holder, ends_at) FROM stdin;
\.

--
-- Data for Name: savelore_roots; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.savelore_roots (space, owner, copy, root, data) FROM stdin;
	Épée/1		Bank	\\x8953564c01000000390000006163636f756e740a636c617373206163636f756e742053657269616c3a696e7420476f6c643a696e742052656365697074733a5b5d696e740a15000000000000000000000000140000000000000000000000d4659ad9
	Épée/1		Purse	\\x8953564c01000000390000006163636f756e740a636c617373206163636f756e742053657269616c3a696e7420476f6c643a696e742052656365697074733a5b5d696e740a1d000000000000000000000000000000000000000001000000000000000000008016e9f60f
	Épée/1	Boss	Bank	\\x8953564c01000000390000006163636f756e740a636c617373206163636f756e742053657269616c3a696e7420476f6c643a696e742052656365697074733a5b5d696e740a150000000000000000000000000a00000000000000000000001692f5e9
	Épée/1	@previous	Bank	\\x8953564c01000000390000006163636f756e740a636c617373206163636f756e742053657269616c3a696e7420476f6c643a696e742052656365697074733a5b5d696e740a150000000000000000000000000a00000000000000000000001692f5e9
	con		Bank	\\x8953564c01000000390000006163636f756e740a636c617373206163636f756e742053657269616c3a696e7420476f6c643a696e742052656365697074733a5b5d696e740a15000000000000000000000000280000000000000000000000508a45b9
			Settings	\\x7b22566f6c756d65223a20377d0a
	ééééééééééééééééééééé		Bank	\\x8953564c01000000390000006163636f756e740a636c617373206163636f756e742053657269616c3a696e7420476f6c643a696e742052656365697074733a5b5d696e740a150000000000000000000000001e0000000000000000000000c51a1b35
Debug	con		Bank	\\x8953564c01000000390000006163636f756e740a636c617373206163636f756e742053657269616c3a696e7420476f6c643a696e742052656365697074733a5b5d696e740a15000000000000000000000000320000000000000000000000522ded4c
\.

--
-- Data for Name: savelore_saves; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.savelore_saves (space, owner, copy, commit_id, saved_at, group_name) FROM stdin;
	Épée/1		\\xa865d24d6ef62694503179fe9cab3826	1798228201758	Crypt
	Épée/1	Boss	\\xb01dfc2408afadc2b591ae74b09625de	1798228201746	Crypt
	Épée/1	@previous	\\x47176794932f37bc5729ffbc74388d5b	1798228201738	Crypt
	con		\\x7a879e7df4c0c404c499bf9d08900759	1798228201778	
			\\xa8ef7d11e325a2fd7342e0472b5d2875	1798228201835	
	ééééééééééééééééééééé		\\xa598285fc8498b99c3e40f17994c362b	1798228201786	
Debug	con		\\x3bec644b464d1c916c7657820234e8df	1798228201796	
\.

--
-- Name: savelore_format savelore_format_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.savelore_format
    ADD CONSTRAINT savelore_format_pkey PRIMARY KEY (version);

--
-- Name: savelore_leases savelore_leases_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.savelore_leases
    ADD CONSTRAINT savelore_leases_pkey PRIMARY KEY (space, owner);

--
-- Name: savelore_roots savelore_roots_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.savelore_roots
    ADD CONSTRAINT savelore_roots_pkey PRIMARY KEY (space, owner, copy, root);

--
-- Name: savelore_saves savelore_saves_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.savelore_saves
    ADD CONSTRAINT savelore_saves_pkey PRIMARY KEY (space, owner, copy);

--
-- PostgreSQL database dump complete
--

